// The probability from which the positive class is predicted.

import { ascendingOrder, positiveIndex } from "@gbt/core";
import { labelsOf } from "@gbt/dmatrix";
import { outputFromMargins } from "@gbt/model";
import type { OutOfFold } from "../held-out/out-of-fold.js";
import type { Margins } from "../learner.js";

/** The weight of the held-out rows of each kind: without weights, their number. */
export interface ConfusionMatrix {
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly falseNegatives: number;
  readonly trueNegatives: number;
}

/** What a threshold is to make greatest. */
export type Criterion = (matrix: ConfusionMatrix) => number;

export function leastCost(falsePositive: number, falseNegative: number): Criterion {
  return ({ falsePositives, falseNegatives }) =>
    -(falsePositive * falsePositives + falseNegative * falseNegatives);
}

/** The metrics that can choose one. Precision or recall alone is best at an end of the range. */
export const CRITERIA = {
  f1: ({ truePositives: hits, falsePositives, falseNegatives }) =>
    hits > 0 ? (2 * hits) / (2 * hits + falsePositives + falseNegatives) : 0,
  accuracy: leastCost(1, 1),
  error: leastCost(1, 1),
} as const satisfies Record<string, Criterion>;

/** Some rows' probabilities of the positive class, and the weight that each has in it and outside it. */
export interface Outcomes {
  readonly chances: Float32Array;
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
}

export function outcomesOf(
  { heldOut, shape }: OutOfFold,
  margins: Margins,
  rows: Uint32Array,
): Outcomes {
  const positive = positiveIndex(shape.schema);
  const probabilities = outputFromMargins(shape, "probability", margins);
  const labels = labelsOf(heldOut);
  const weightIn = (index: number): Float64Array =>
    Float64Array.from(
      rows,
      (row) => (heldOut.weights?.[row] ?? 1) * (index ? labels[row] : 1 - labels[row]),
    );
  return {
    chances: Float32Array.from(rows, (row) => probabilities[2 * row + positive]),
    positives: weightIn(positive),
    negatives: weightIn(1 - positive),
  };
}

export function confusionAt(
  { chances, positives, negatives }: Outcomes,
  threshold: number,
): ConfusionMatrix {
  const matrix = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
  for (const [at, chance] of chances.entries()) {
    const predicted = chance >= Math.fround(threshold);
    matrix[predicted ? "truePositives" : "falseNegatives"] += positives[at];
    matrix[predicted ? "falsePositives" : "trueNegatives"] += negatives[at];
  }
  return matrix;
}

/** Tries every threshold between two rows' probabilities. Of equally good ones, it takes the highest. */
export function bestThreshold(outcomes: Outcomes, criterion: Criterion): number {
  const { chances, positives, negatives } = outcomes;
  const order = ascendingOrder(chances).reverse();
  const matrix = { ...confusionAt(outcomes, Infinity) };
  let best = {
    score: chances[order[0]] < 1 ? criterion(matrix) : -Infinity,
    above: chances[order[0]],
    upTo: 1,
  };
  for (const [rank, at] of order.entries()) {
    matrix.truePositives += positives[at];
    matrix.falseNegatives -= positives[at];
    matrix.falsePositives += negatives[at];
    matrix.trueNegatives -= negatives[at];
    const above = rank + 1 < order.length ? chances[order[rank + 1]] : -Infinity;
    if (above === chances[at]) continue;
    const score = criterion(matrix);
    if (score > best.score) best = { score, above, upTo: chances[at] };
  }
  return best.above < 0 ? 0 : shortestBetween(best.above, best.upTo);
}

/** A number near their middle, of few digits, that is above the one as a float32 and not above the other. */
function shortestBetween(above: number, upTo: number): number {
  for (let digits = 2; digits < 9; digits++) {
    const short = Number(((above + upTo) / 2).toPrecision(digits));
    if (Math.fround(short) > above && Math.fround(short) <= upTo) return short;
  }
  return upTo;
}
