import { randomKey } from "@gbt/core";
import { fillRandomBits } from "@gbt/core/internal";
import type { BoosterSettings } from "./parameters.js";

/** The features that one tree may use: sampled for the tree, then for each level, then each node. */
export class FeatureSampler {
  /** Ascending. */
  readonly tree: readonly number[];
  readonly #settings: BoosterSettings;
  readonly #path: readonly number[];
  readonly #levels: (readonly number[])[] = [];

  /** `tree` counts from 0 within the round. */
  constructor(features: number, settings: BoosterSettings, round: number, tree: number) {
    this.#settings = settings;
    this.#path = [round, tree];
    const all = new Array<number>(features);
    for (let feature = 0; feature < features; feature++) all[feature] = feature;
    this.tree = this.#sample(all, settings.colsampleBytree, "tree features", 0);
  }

  /** Ascending. */
  forNode(node: number, depth: number): readonly number[] {
    const { colsampleBylevel, colsampleBynode } = this.#settings;
    this.#levels[depth] ??= this.#sample(this.tree, colsampleBylevel, "level features", depth);
    return this.#sample(this.#levels[depth], colsampleBynode, "node features", node);
  }

  /** Keeps those with the lowest draws; as many as XGBoost keeps. */
  #sample(
    features: readonly number[],
    rate: number,
    purpose: string,
    index: number,
  ): readonly number[] {
    const count = Math.max(1, Math.trunc(Math.fround(Math.fround(rate) * features.length)));
    if (count >= features.length) return features;
    const key = randomKey(this.#settings.seed, purpose, ...this.#path, index);
    return lowestDraws(features, count, key);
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
