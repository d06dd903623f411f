// Ridge regression on sparse terms: by least squares for numbers, and logistic or softmax for classes.
// Weights are by term and then by target, and the intercepts come last.
import { exp, log, random, randomKey } from "@gbt/core";
import type { Examples } from "./examples.js";
import { minimise } from "./minimise.js";
import type { Terms } from "./terms.js";

const SEARCH = { steps: 30, tolerance: 2e-4 };
/** Keeps the intercept finite for a class that the rows lack. */
const INTERCEPT_PENALTY = 1e-2;

/** A pass over the rows multiplies at most so many terms by weights. Larger tables are sampled. */
const MOST_PRODUCTS = 2e7;
const SAMPLE_KEY = randomKey(0, "regression");

export interface Penalties {
  readonly numbers: number;
  readonly classes: number;
}

/** Writes one row's scores. */
export function scoreRow(
  terms: Terms,
  weights: Float64Array,
  row: number,
  scores: Float64Array,
): void {
  const { offsets, indices, factors } = terms;
  const width = scores.length;
  for (let k = 0; k < width; k++) {
    let sum = weights[weights.length - width + k];
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
      sum += factors[at] * weights[indices[at] * width + k];
    scores[k] = sum;
  }
}

/** Each gives a row's loss, and replaces its scores by the loss's derivatives. */
type RowLoss = (scores: Float64Array, examples: Examples, first: number) => number;

const squared: RowLoss = (scores, { targets }, first) => {
  let loss = 0;
  for (let k = 0; k < scores.length; k++) {
    scores[k] -= targets[first + k];
    loss += (scores[k] * scores[k]) / 2;
  }
  return loss;
};

const logistic: RowLoss = (scores, { targets, means }, first) => {
  const [score, label] = [scores[0], targets[first] + means[0]];
  const small = exp(-Math.abs(score));
  scores[0] = (score > 0 ? 1 : small) / (1 + small) - label;
  return Math.max(score, 0) + log(1 + small) - label * score;
};

const softmax: RowLoss = (scores, { targets, means }, first) => {
  let [top, sum, loss] = [-Infinity, 0, 0];
  for (let k = 0; k < scores.length; k++) top = Math.max(top, scores[k]);
  for (let k = 0; k < scores.length; k++) {
    loss += (targets[first + k] + means[k]) * (top - scores[k]);
    scores[k] = exp(scores[k] - top);
    sum += scores[k];
  }
  for (let k = 0; k < scores.length; k++)
    scores[k] = scores[k] / sum - targets[first + k] - means[k];
  return loss + log(sum);
};

/** On all rows but those of one fold, if that is given. */
export function regress(
  examples: Examples,
  terms: Terms,
  penalties: Penalties,
  leftOut = -1,
): Float64Array {
  const { width, weights: rowWeights, folds, areChances, means } = examples;
  const { offsets, indices, factors } = terms;
  const rowLoss = !areChances ? squared : width === 1 ? logistic : softmax;
  const intercepts = terms.keys.length * width;
  const penaltyAt = (at: number): number =>
    at >= intercepts ? INTERCEPT_PENALTY : areChances ? penalties.classes : penalties.numbers;

  const share = MOST_PRODUCTS / (offsets[folds.length] * width);
  const skipped = folds.map((fold, row) => +(fold === leftOut || random(SAMPLE_KEY, row) >= share));

  const squares = new Float64Array(terms.keys.length + 1);
  for (let row = 0; row < folds.length; row++) {
    if (skipped[row]) continue;
    squares[terms.keys.length] += rowWeights[row];
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      squares[indices[at]] += rowWeights[row] * factors[at] * factors[at];
  }
  const scales = new Float64Array(intercepts + width).map((_, at) => {
    const mean = means[at % width];
    return (
      1 / (squares[Math.floor(at / width)] * (areChances ? mean * (1 - mean) : 1) + penaltyAt(at))
    );
  });

  const scores = new Float64Array(width);
  const lossAt = (weights: Float64Array, gradient: Float64Array): number => {
    let loss = 0;
    for (let at = 0; at < weights.length; at++) {
      gradient[at] = penaltyAt(at) * weights[at];
      loss += (gradient[at] * weights[at]) / 2;
    }
    for (let row = 0; row < folds.length; row++) {
      if (skipped[row]) continue;
      scoreRow(terms, weights, row, scores);
      loss += rowWeights[row] * rowLoss(scores, examples, row * width);
      for (let k = 0; k < width; k++) {
        const slope = rowWeights[row] * scores[k];
        gradient[intercepts + k] += slope;
        for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
          gradient[indices[at] * width + k] += slope * factors[at];
      }
    }
    return loss;
  };
  return minimise(lossAt, { scales, ...SEARCH });
}
