import { type Feature, ranges } from "@gbt/core";
import type { Tree } from "@gbt/model";
import * as layout from "./layout.js";

/** Reads column 0, and never goes right. */
const NO_TEST = layout.NEVER_RIGHT + layout.RANK_BIAS;

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The least float32 at or above a threshold, which divides float32 values as the threshold does. */
function roundedUp(threshold: number): number {
  float[0] = threshold;
  if (float[0] < threshold) bits[0] += threshold < 0 ? -1 : 1;
  return float[0] + 0;
}

export interface CutList {
  readonly feature: number;
  readonly cuts: Float32Array;
  readonly zeroIsMissing: boolean;
  readonly levels: number;
  /** Above 0 for a categorical feature, which has no cuts. No split lists this code or a greater one. */
  readonly listed: number;
}

/** What a split tests. A feature has cut lists for each kind that it meets. */
const [THRESHOLD, ZERO_OR_THRESHOLD, CATEGORY, KINDS] = [0, 1, 2, 3];

/** For each node, KINDS × its feature + its kind; negative at a leaf. */
function keysOf({ feature, categories = [], zeroIsMissing = [] }: Tree): number[] {
  const keys = feature.map((index) => KINDS * index + THRESHOLD);
  for (const node of zeroIsMissing) keys[node] = KINDS * feature[node] + ZERO_OR_THRESHOLD;
  for (const { node } of categories) keys[node] = KINDS * feature[node] + CATEGORY;
  return keys;
}

/** Each feature's thresholds, in cut lists as layout.ts describes. */
export class CutLists {
  /** For each feature, and one more, the index of its first cut list. */
  readonly firsts: Uint32Array;
  readonly list: CutList[] = [];
  /** By key: each threshold's test, for a split that sends missing values right. */
  readonly #tests: Map<number, number>[] = [];
  /** By feature, for those that are split by category. */
  readonly listed: number[] = [];
  readonly #keys: number[][];

  constructor(trees: readonly Tree[], features: readonly Feature[]) {
    this.#keys = trees.map(keysOf);
    trees.forEach(({ feature, threshold, categories = [] }, index) => {
      noteThresholds(this.#keys[index], threshold, this.#tests);
      for (const { node, codes } of categories)
        this.listed[feature[node]] = Math.max(
          this.listed[feature[node]] ?? 1,
          (codes.at(-1) ?? 0) + 1,
        );
    });
    this.firsts = new Uint32Array(features.length + 1);
    for (let key = 0; key < KINDS * features.length; key++) {
      const feature = Math.floor(key / KINDS);
      if (this.#tests[key]) this.#addCutLists(feature, key % KINDS, this.#tests[key], features);
      this.firsts[feature + 1] = this.list.length;
    }
  }

  /**
   * For each numeric split of a tree, the offset in scratch of the column that it reads, plus its
   * limit as an unsigned byte. For a categorical one, the offset of its feature's codes.
   */
  testsOf({ threshold, missingLeft }: Tree, index: number): number[] {
    return this.#keys[index].map((key, node) => {
      if (key < 0) return NO_TEST;
      const test = this.#tests[key].get(threshold[node]) as number;
      return key % KINDS === CATEGORY ? test : test + missingLeft[node] * (layout.BLOCK_ROWS + 1);
    });
  }

  #addCutLists(
    feature: number,
    kind: number,
    tests: Map<number, number>,
    features: readonly Feature[],
  ): void {
    const offset = (cutList: number): number =>
      2 * (this.list.length + cutList) * layout.BLOCK_ROWS;
    if (kind === CATEGORY) {
      for (const threshold of tests.keys()) tests.set(threshold, offset(0));
      const [levels, listed] = [features[feature].levels as number, this.listed[feature]];
      this.list.push({ feature, cuts: new Float32Array(0), zeroIsMissing: false, levels, listed });
      return;
    }
    const ascending = Float64Array.from([...tests.keys()]).sort();
    const cuts = new Float32Array(ascending.length);
    ascending.forEach((threshold, position) => {
      cuts[position] = roundedUp(threshold);
      tests.set(
        threshold,
        offset(Math.floor(position / layout.CUT_LIST_LENGTH)) + (position % layout.CUT_LIST_LENGTH),
      );
    });
    const zeroIsMissing = kind === ZERO_OR_THRESHOLD;
    for (const [first, end] of ranges(cuts.length, layout.CUT_LIST_LENGTH))
      this.list.push({
        feature,
        cuts: cuts.subarray(first, end),
        zeroIsMissing,
        levels: 0,
        listed: 0,
      });
  }
}

function noteThresholds(
  keys: readonly number[],
  thresholds: readonly number[],
  byKey: Map<number, number>[],
): void {
  for (let node = 0; node < keys.length; node++) {
    if (keys[node] < 0) continue;
    byKey[keys[node]] ??= new Map();
    byKey[keys[node]].set(thresholds[node], 0);
  }
}

/** The thresholds as the kernel searches them. */
export function searchGroups(cuts: Float32Array): Float32Array {
  const { FAN_OUT } = layout;
  const indexed = cuts.length > FAN_OUT;
  const groups = indexed ? 2 + Math.floor(cuts.length / FAN_OUT) : 1;
  const padded = new Float32Array(groups * FAN_OUT).fill(NaN);
  padded.set(cuts, indexed ? FAN_OUT : 0);
  for (let group = 0; indexed && (group + 1) * FAN_OUT <= cuts.length; group++)
    padded[group] = cuts[(group + 1) * FAN_OUT - 1];
  return padded;
}
