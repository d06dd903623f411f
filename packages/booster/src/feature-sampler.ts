import { type NodeQuery, randomKey } from "@gbt/core";
import {
  type BySampling,
  extendKey,
  fillRandomBits,
  type GrowthRules,
  sampledQuery,
} from "@gbt/core/internal";
import type { GrowingTree } from "./growing-tree.js";
import type { BoosterSettings } from "./parameters.js";

/** If a tree has at least this many features, a node's sample of them is listed only if the finder asks. */
const WIDE_SAMPLE = 256;

/** As many as XGBoost keeps. */
export function featureCountsOf(features: number, settings: BoosterSettings): BySampling<number> {
  const share = (count: number, rate: number): number =>
    Math.max(1, Math.trunc(Math.fround(Math.fround(rate) * count)));
  const tree = share(features, settings.colsampleBytree);
  const level = share(tree, settings.colsampleBylevel);
  return { tree, level, node: share(level, settings.colsampleBynode) };
}

/** Gives the keys for a round's tree, which counts from 0. */
export function featureKeysOf(seed: number): (round: number, tree: number) => BySampling<number> {
  const [tree, level, node] = ["tree", "level", "node"].map((name) =>
    randomKey(seed, `${name} features`),
  );
  return (round, index) => {
    const extended = (key: number): number => extendKey(extendKey(key, round), index);
    return { tree: extended(tree), level: extended(level), node: extended(node) };
  };
}

/** The features that one tree may use: sampled for the tree, then for each level, then each node. */
export class FeatureSampler {
  /** Ascending. */
  readonly tree: readonly number[];
  readonly #rules: GrowthRules;
  readonly #keys: BySampling<number>;
  readonly #levels: (readonly number[])[] = [];

  constructor(all: readonly number[], rules: GrowthRules, keys: BySampling<number>) {
    this.#rules = rules;
    this.#keys = keys;
    this.tree = this.#sample(all, "tree", 0);
  }

  /** Completes a query with the node's features. */
  queryFor(rest: Omit<NodeQuery, "features">, tree: GrowingTree): NodeQuery {
    const { node } = rest;
    const depth = tree.depthOf(node);
    const { featureCounts: counts, interactions } = this.#rules;
    const list = (): readonly number[] =>
      this.#constrain(this.#sample(this.#ofLevel(depth), "node", node), node, tree);
    if (counts.tree < WIDE_SAMPLE || counts.node === counts.tree || interactions)
      return Object.assign(rest, { features: list() });
    const sample =
      counts.node < counts.level
        ? { from: this.#ofLevel(depth), count: counts.node, key: this.#keys.node, index: node }
        : { from: this.tree, count: counts.level, key: this.#keys.level, index: depth };
    return sampledQuery(rest, sample, list);
  }

  #ofLevel(depth: number): readonly number[] {
    this.#levels[depth] ??= this.#sample(this.tree, "level", depth);
    return this.#levels[depth];
  }

  #constrain(features: readonly number[], node: number, tree: GrowingTree): readonly number[] {
    const { interactions } = this.#rules;
    if (!interactions || node === 0) return features;
    const path = tree.pathTo(node);
    const open = interactions.filter((group) => path.every((feature) => group.has(feature)));
    const allowed = new Set([...path, ...open.flatMap((group) => [...group])]);
    return features.filter((feature) => allowed.has(feature));
  }

  #sample(
    features: readonly number[],
    stage: keyof BySampling<number>,
    index: number,
  ): readonly number[] {
    const count = this.#rules.featureCounts[stage];
    return count < features.length
      ? lowestDraws(features, count, extendKey(this.#keys[stage], index))
      : features;
  }
}

/** Draws are counted in buckets by so many of their highest bits that a bucket has at most about 2⁶. */
const BUCKET_BITS = 6;
let scratch = new Uint32Array(0);

/** In linear time: draws are even, so counting them in buckets leaves only one bucket to sort. */
export function lowestDraws(features: readonly number[], count: number, key: number): number[] {
  const { length } = features;
  if (scratch.length < length) scratch = new Uint32Array(length);
  const draws = scratch;
  fillRandomBits(key, features, draws);
  const shift = Math.min(31, Math.clz32(length) + BUCKET_BITS);
  const sizes = new Int32Array(2 ** (32 - shift));
  for (let i = 0; i < length; i++) sizes[draws[i] >>> shift]++;
  let bucket = 0;
  let lower = 0;
  while (lower + sizes[bucket] < count) lower += sizes[bucket++];
  const last = new Uint32Array(sizes[bucket]);
  for (let i = 0, next = 0; next < last.length; i++)
    if (draws[i] >>> shift === bucket) last[next++] = draws[i];
  const highest = last.sort()[count - lower - 1];

  // Each is written, and kept by moving on, since a branch here would be mispredicted half the time.
  const kept = new Array<number>(count);
  for (let i = 0, next = 0; next < count; i++) {
    kept[next] = features[i];
    next += +(draws[i] <= highest);
  }
  return kept;
}
