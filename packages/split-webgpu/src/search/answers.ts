// Reads the answers that shaders/search-layout.ts declares.
import type { CategorySet, FinderContext, GradientSum, Split } from "@gbt/core";
import type { DeviceFeature } from "../rows/device-bins.js";
import type { CodeSplit } from "../rows/tables.js";
import { NONE } from "../shaders/layout.js";
import { ANSWER, FLAG } from "../shaders/search-layout.js";

const WORD_RANGE = 0x1_0000_0000;
/** The words of a 64-bit sum. */
const SUM_WORDS = 2;

/** A node's best split. */
export interface Answer {
  readonly split: Split;
  readonly inBins: CodeSplit;
}

export class AnswerReader {
  readonly #features: readonly DeviceFeature[];
  readonly #divided: ReadonlySet<number>;
  readonly #heavierSide: boolean;
  readonly #extraLambda?: number;
  readonly #gain = new Float64Array(1);
  readonly #gainWords = new Int32Array(this.#gain.buffer);

  constructor(
    features: readonly DeviceFeature[],
    divided: readonly number[],
    context: FinderContext,
  ) {
    this.#features = features;
    this.#divided = new Set(divided);
    this.#heavierSide = context.unseenMissing === "heavier";
    this.#extraLambda = context.smoothing?.catL2 || undefined;
  }

  /** The sums of the node's rows. `units` are what integer sums of 1 stand for. */
  totalAt(words: Int32Array, at: number, units: GradientSum): GradientSum {
    return sumAt(words, at + ANSWER.total, units);
  }

  /** Nothing if the node has no split, or if the units are NaN. */
  answerAt(words: Int32Array, at: number, units: GradientSum): Answer | undefined {
    const index = words[at + ANSWER.feature];
    if (index === (NONE | 0) || Number.isNaN(units.hess)) return undefined;
    const feature = this.#features[index];
    const flags = words[at + ANSWER.flags];
    const count = words[at + ANSWER.count];
    const left = sumAt(words, at + ANSWER.left, units);
    const right = sumAt(words, at + ANSWER.right, units);
    const byWeight = this.#heavierSide && !(flags & FLAG.metMissing);
    const missingLeft = byWeight ? left.hess > right.hess : (flags & FLAG.missingLeft) !== 0;
    const categories: CategorySet | undefined = feature.cuts
      ? undefined
      : {
          side: flags & FLAG.listedRight ? "right" : "left",
          codes: Array.from(words.slice(at + ANSWER.codes, at + ANSWER.codes + count).sort()),
        };
    // With no bins on the left, only missing values go there.
    const rule = categories ?? feature.cuts?.[count - 1] ?? -Infinity;
    const extraLambda = this.#divided.has(index) ? this.#extraLambda : undefined;
    this.#gainWords[0] = words[at + ANSWER.gain];
    this.#gainWords[1] = words[at + ANSWER.gain + 1];
    return {
      inBins: { feature, missingLeft, rule: categories ?? count },
      split: { feature: index, missingLeft, gain: this.#gain[0], left, right, extraLambda, rule },
    };
  }
}

function sumAt(words: Int32Array, at: number, units: GradientSum): GradientSum {
  return {
    grad: integerAt(words, at) * units.grad,
    hess: integerAt(words, at + SUM_WORDS) * units.hess,
  };
}

/** The nearest float64, since only the addition rounds. */
function integerAt(words: Int32Array, at: number): number {
  return words[at + 1] * WORD_RANGE + (words[at] >>> 0);
}
