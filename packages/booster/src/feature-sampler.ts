import { random, randomKey } from "@gbt/core";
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
    const all = Array.from({ length: features }, (_, feature) => feature);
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
    const draws = Float64Array.from(features, (feature) => random(key, feature));
    const highest = draws.slice().sort()[count - 1];
    return features.filter((_, i) => draws[i] <= highest);
  }
}
