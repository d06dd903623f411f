import {
  type CategorySet,
  type FinderContext,
  type GradientSum,
  outputsIn,
  powerOfTwo,
  type Split,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "../arena-buffer.js";
import type { CategorySettings } from "../parameters.js";
import * as layout from "./layout.js";

/** Result records are a whole number of cache lines, since threads write them side by side. */
const FIELDS_PER_LINE = 8;
const CODES_PER_FIELD = 4;
/** An output's sums on one side of a split, and its units. */
const PAIR_FIELDS = 2;

/** A result record, read. Its finder makes the rule from whichever of the details it set. */
export interface BestSplit {
  readonly split: Omit<Split, "rule">;
  readonly categories?: CategorySet;
  /** Whether the scan that found it had missing values on the left. */
  readonly descending: boolean;
  readonly count: number;
  readonly below: number;
  readonly above: number;
}

/** Tells the kernels how to score splits, and reads what they found. */
export class Scoring {
  /** The address of the rules record. */
  readonly rules: number;
  readonly resultBytes: number;
  readonly #levels: readonly number[];
  readonly #rules: Float64Array;
  /** Each output's two. */
  readonly #units: Float64Array;
  /** The field of a result at which the outputs' sums start, or 0 if it has none. */
  readonly #outputSums: number;
  readonly #room: ArenaBuffer;
  readonly #heavierSide: boolean;
  #results: Float64Array = new Float64Array(0);

  /** `levels` holds each categorical feature's number of categories, and 0 for the others. */
  constructor(levels: readonly number[], settings: CategorySettings, context: FinderContext) {
    const { executor, regularisation, minGain, preciseGains, monotone } = context;
    const { arena } = executor;
    const most = levels.reduce((largest, count) => Math.max(largest, count), 0);
    const { outputs = 1, smoothing, counting } = context;
    const own =
      layout.RESULT_ABOVE +
      1 +
      Math.ceil(Math.min(most, settings.maxCatThreshold) / CODES_PER_FIELD);
    this.#units = arena.allocate(Float64Array, PAIR_FIELDS * outputs);
    this.#outputSums = outputs > 1 && monotone ? own : 0;
    const fields = own + (this.#outputSums ? 2 * this.#units.length : 0);
    this.resultBytes = 8 * Math.ceil(fields / FIELDS_PER_LINE) * FIELDS_PER_LINE;
    this.#levels = levels;
    this.#heavierSide = context.unseenMissing === "heavier";
    this.#room = new ArenaBuffer(arena);

    const rules = arena.allocate(Float64Array, layout.RULE_FIELDS);
    rules[layout.RULE_LAMBDA] = regularisation.lambda;
    rules[layout.RULE_ALPHA] = regularisation.alpha;
    rules[layout.RULE_MAX_DELTA_STEP] = regularisation.maxDeltaStep;
    rules[layout.RULE_MIN_CHILD_WEIGHT] = regularisation.minChildWeight;
    rules[layout.RULE_MIN_GAIN] = minGain;
    rules[layout.RULE_PRECISE] = preciseGains ? 1 : 0;
    rules[layout.RULE_MAX_CAT_TO_ONEHOT] = settings.maxCatToOnehot;
    rules[layout.RULE_MAX_CAT_THRESHOLD] = settings.maxCatThreshold;
    rules[layout.RULE_EXTRA_TREES] = context.extraTrees ? 1 : 0;
    rules[layout.RULE_MIN_DATA_IN_LEAF] = context.minDataInLeaf ?? 0;
    rules[layout.RULE_OUTPUTS] = outputs;
    rules[layout.RULE_OUTPUT_UNITS] = this.#units.byteOffset;
    rules[layout.RULE_OUTPUT_SUMS] = 8 * this.#outputSums;
    if (smoothing) {
      rules[layout.RULE_SMOOTHS] = 1;
      rules[layout.RULE_CAT_SMOOTH] = smoothing.catSmooth;
      rules[layout.RULE_CAT_L2] = smoothing.catL2;
      rules[layout.RULE_MIN_DATA_PER_GROUP] = smoothing.minDataPerGroup;
    }
    if (counting) {
      rules[layout.RULE_COUNT_MASK] = powerOfTwo(counting.bits) - 1;
      rules[layout.RULE_ENOUGH_ROWS] = counting.enough;
    }
    if (monotone) {
      const directions = arena.allocate(Int8Array, monotone.length);
      directions.set(monotone);
      rules[layout.RULE_MONOTONE] = directions.byteOffset;
    }
    this.#rules = rules;
    this.rules = rules.byteOffset;
  }

  startTree(gradients: TreeGradients): void {
    this.#rules[layout.RULE_GRAD_UNIT] = 1 / gradients.gradScale;
    this.#rules[layout.RULE_HESS_UNIT] = 1 / gradients.hessScale;
    for (const [output, { gradScale, hessScale }] of outputsIn(gradients).entries())
      this.#units.set([1 / gradScale, 1 / hessScale], PAIR_FIELDS * output);
  }

  /** What one output's integer sums stand for. */
  sumOf(grad: bigint, hess: bigint, output = 0): GradientSum {
    return {
      grad: Number(grad) * this.#units[PAIR_FIELDS * output],
      hess: Number(hess) * this.#units[PAIR_FIELDS * output + 1],
    };
  }

  /** The address of room for `count` result records. It overwrites those taken before. */
  takeResults(count: number): number {
    this.#results = this.#room.take(Float64Array, (count * this.resultBytes) / 8);
    return this.#results.byteOffset;
  }

  /** The best of `count` records, each for other features: of equals, the lowest feature wins. */
  best(first: number, count: number): BestSplit | null {
    const results = this.#results;
    const fields = this.resultBytes / 8;
    let best = -1;
    for (let at = first * fields; at < (first + count) * fields; at += fields) {
      if (results[at + layout.RESULT_FEATURE] < 0) continue;
      const lead =
        best < 0 ? 1 : results[at + layout.RESULT_GAIN] - results[best + layout.RESULT_GAIN];
      if (
        lead > 0 ||
        (lead === 0 && results[at + layout.RESULT_FEATURE] < results[best + layout.RESULT_FEATURE])
      )
        best = at;
    }
    return best < 0 ? null : this.#read(best);
  }

  #sumsAt(first: number): Split["outputSums"] {
    const { length } = this.#units;
    const side = (at: number): Float64Array => this.#results.slice(at, at + length);
    return { left: side(first), right: side(first + length) };
  }

  #read(at: number): BestSplit {
    const field = (offset: number): number => this.#results[at + offset];
    const feature = field(layout.RESULT_FEATURE) | 0;
    const count = field(layout.RESULT_COUNT);
    const { buffer, byteOffset } = this.#results;
    const codes =
      this.#levels[feature] > 0 &&
      new Uint16Array(buffer, byteOffset + 8 * (at + layout.RESULT_CODES), count);
    const descending = field(layout.RESULT_MISSING_LEFT) === 1;
    const byWeight = this.#heavierSide && !field(layout.RESULT_MET_MISSING);
    return {
      descending,
      split: {
        feature,
        missingLeft: byWeight
          ? field(layout.RESULT_LEFT_HESS) > field(layout.RESULT_RIGHT_HESS)
          : descending,
        gain: field(layout.RESULT_GAIN),
        left: { grad: field(layout.RESULT_LEFT_GRAD), hess: field(layout.RESULT_LEFT_HESS) },
        right: { grad: field(layout.RESULT_RIGHT_GRAD), hess: field(layout.RESULT_RIGHT_HESS) },
        extraLambda: field(layout.RESULT_EXTRA_LAMBDA) || undefined,
        outputSums: this.#outputSums ? this.#sumsAt(at + this.#outputSums) : undefined,
      },
      categories: codes
        ? {
            side: field(layout.RESULT_LISTED_RIGHT) ? "right" : "left",
            codes: Array.from(codes.toSorted()),
          }
        : undefined,
      count,
      below: field(layout.RESULT_BELOW),
      above: field(layout.RESULT_ABOVE),
    };
  }
}
