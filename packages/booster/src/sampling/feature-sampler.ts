import { type GrowthRules, log, type NodeQuery, random, type TreeRequest } from "@gbt/core";
import { extendKey, fillRandomBits, sampledQuery } from "@gbt/core/internal";
import type { BoosterSettings } from "../settings/parameters.js";
import { keysByTree } from "./tree-keys.js";

/** If a tree has at least this many features, a node's sample of them is listed only if the finder asks. */
const WIDE_SAMPLE = 256;
/** Beside the largest. A feature that weighs nothing is then drawn only when no other is left. */
const LEAST_WEIGHT = 1e-30;
/** Half the step between two draws, which keeps one from being 0. */
const HALF_STEP = 0.5 / 0x1_0000_0000;

/** What the sampler asks of the tree that is growing. */
interface NodePaths {
  depthOf(node: number): number;
  /** The features of the splits above a node. */
  pathTo(node: number): number[];
}

type TreeKeys = Pick<TreeRequest, "featureKeys" | "thresholdKey">;

/** As many as XGBoost keeps. */
export function featureCountsOf(
  features: number,
  settings: BoosterSettings,
): GrowthRules["featureCounts"] {
  const share = (count: number, rate: number): number =>
    Math.max(1, Math.trunc(Math.fround(Math.fround(rate) * count)));
  const tree = share(features, settings.colsampleBytree);
  const level = share(tree, settings.colsampleBylevel);
  return { tree, level, node: share(level, settings.colsampleBynode) };
}

/** As the rules of growth take them. */
export function relativeWeights(weights: readonly number[]): number[] {
  const largest = weights.reduce((most, weight) => Math.max(most, weight));
  return weights.map((weight) => Math.max(LEAST_WEIGHT, weight / largest));
}

/** Gives the keys for a round's tree, which counts from 0. */
export function treeKeysOf(seed: number): (round: number, tree: number) => TreeKeys {
  const [tree, level, node] = ["tree", "level", "node"].map((name) =>
    keysByTree(seed, `${name} features`),
  );
  const thresholds = keysByTree(seed, "thresholds");
  return (round, index) => ({
    featureKeys: { tree: tree(round, index), level: level(round, index), node: node(round, index) },
    thresholdKey: thresholds(round, index),
  });
}

/** The features that one tree may use: sampled for the tree, then for each level, then each node. */
export class FeatureSampler {
  /** Ascending. */
  readonly tree: readonly number[];
  readonly #rules: GrowthRules;
  readonly #keys: TreeKeys["featureKeys"];
  readonly #thresholdKey: number;
  readonly #levels: (readonly number[])[] = [];

  constructor(all: readonly number[], rules: GrowthRules, keys: TreeKeys) {
    this.#rules = rules;
    this.#keys = keys.featureKeys;
    this.#thresholdKey = keys.thresholdKey;
    this.tree = this.#sample(all, "tree", 0);
  }

  /** Completes a query with the node's features and its key. */
  queryFor(given: Omit<NodeQuery, "features">, tree: NodePaths): NodeQuery {
    const { node, bounds, outputBounds, last } = given;
    const key = extendKey(this.#thresholdKey, node);
    const depth = tree.depthOf(node);
    const { featureCounts: counts, featureWeights, interactions } = this.#rules;
    const list = (): readonly number[] =>
      this.#constrain(this.#sample(this.#ofLevel(depth), "node", node), node, tree);
    if (counts.tree < WIDE_SAMPLE || counts.node === counts.tree || featureWeights || interactions)
      return { node, bounds, outputBounds, last, key, features: list() };
    const sample =
      counts.node < counts.level
        ? { from: this.#ofLevel(depth), count: counts.node, key: this.#keys.node, index: node }
        : { from: this.tree, count: counts.level, key: this.#keys.level, index: depth };
    return sampledQuery({ node, bounds, outputBounds, last, key }, sample, list);
  }

  #ofLevel(depth: number): readonly number[] {
    this.#levels[depth] ??= this.#sample(this.tree, "level", depth);
    return this.#levels[depth];
  }

  #constrain(features: readonly number[], node: number, tree: NodePaths): readonly number[] {
    const { interactions } = this.#rules;
    if (!interactions || node === 0) return features;
    const path = tree.pathTo(node);
    const open = interactions.filter((group) => path.every((feature) => group.has(feature)));
    const allowed = new Set([...path, ...open.flatMap((group) => [...group])]);
    return features.filter((feature) => allowed.has(feature));
  }

  #sample(
    features: readonly number[],
    stage: keyof TreeKeys["featureKeys"],
    index: number,
  ): readonly number[] {
    const count = this.#rules.featureCounts[stage];
    if (count >= features.length) return features;
    const key = extendKey(this.#keys[stage], index);
    const weights = this.#rules.featureWeights;
    return weights
      ? lowestWeighted(features, count, key, weights)
      : lowestDraws(features, count, key);
  }
}

/** Each feature waits an exponential time at the rate of its weight, and the first to come are kept (Efraimidis and Spirakis 2006). */
function lowestWeighted(
  features: readonly number[],
  count: number,
  key: number,
  weights: readonly number[],
): number[] {
  const times = Float32Array.from(
    features,
    (feature) => -log(random(key, feature) + HALF_STEP) / weights[feature],
  );
  const sorted = times.toSorted();
  const last = sorted[count - 1];
  let equals = count - sorted.indexOf(last);
  return features.filter((_, i) => times[i] < last || (times[i] === last && equals-- > 0));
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
