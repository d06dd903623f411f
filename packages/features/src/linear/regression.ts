// Ridge regression on sparse terms: by least squares for numbers, and logistic or softmax for classes.
// Weights are by term and then by target, and the intercepts come last.
import { random, randomKey } from "@gbt/core";
import { withExecutor } from "@gbt/runtime";
import type { Examples } from "../examples.js";
import { LANES } from "./layout.js";
import { minimise, type Search } from "./minimise.js";
import { type RowLosses, rowLosses } from "./row-losses.js";
import type { Terms } from "./terms.js";

const SEARCH = { steps: 80, tolerance: 1e-5 };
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

/** For each fold that is left out, the weights from the other rows. A number that is no fold's leaves none out. */
export function regress(
  examples: Examples,
  terms: Terms,
  penalties: Penalties,
  leftOut: readonly number[],
): Promise<Float64Array[]> {
  const { width, weights, folds, areChances, signal } = examples;
  const share = MOST_PRODUCTS / (terms.offsets[folds.length] * width);
  const all = new Uint32Array(folds.length).map((_, row) => row);
  const rows = share < 1 ? all.filter((row) => random(SAMPLE_KEY, row) < share) : all;
  const ridge = new Float64Array((terms.keys.length + 1) * width)
    .fill(areChances ? penalties.classes : penalties.numbers)
    .fill(INTERCEPT_PENALTY, -width);
  return withExecutor({ threads: 1, signal }, async (executor) => {
    const losses = rowLosses(examples, terms, rows, executor);
    const found: Float64Array[] = [];
    for (let first = 0; first < leftOut.length; first += LANES) {
      const searches = leftOut.slice(first, first + LANES).map((fold, lane) => {
        const own = new Float64Array(folds.length);
        for (let at = 0; at < rows.length; at++) {
          const row = rows[at];
          own[row] = folds[row] === fold ? 0 : weights[row];
          losses.rowWeights[LANES * at + lane] = own[row];
        }
        return minimise({ scales: scalesOf(examples, terms, own, ridge), ...SEARCH });
      });
      found.push(...(await runInLanes(searches, losses, ridge)));
    }
    return found;
  });
}

/** The inverse of each weight's curvature, at the mean. */
function scalesOf(
  { width, means, areChances }: Examples,
  { keys, offsets, indices, factors }: Terms,
  rowWeights: Float64Array,
  ridge: Float64Array,
): Float64Array {
  const squares = new Float64Array(keys.length + 1);
  for (let row = 0; row < rowWeights.length; row++) {
    if (rowWeights[row] === 0) continue;
    squares[keys.length] += rowWeights[row];
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      squares[indices[at]] += rowWeights[row] * factors[at] * factors[at];
  }
  return ridge.map((penalty, at) => {
    const mean = means[at % width];
    return 1 / (squares[Math.floor(at / width)] * (areChances ? mean * (1 - mean) : 1) + penalty);
  });
}

/** Runs a search in each lane. They share the passes over the rows, and nothing else. */
async function runInLanes(
  searches: readonly Search[],
  losses: RowLosses,
  ridge: Float64Array,
): Promise<Float64Array[]> {
  const states = searches.map((search) => search.next());
  while (states.some(({ done }) => !done)) {
    for (const [lane, { done, value }] of states.entries())
      if (!done) startLane(losses, lane, value.point, ridge);
    await losses.add();
    for (const [lane, { done, value }] of states.entries()) {
      if (done) continue;
      for (let at = 0; at < ridge.length; at++)
        value.gradient[at] = losses.gradient[LANES * at + lane];
      states[lane] = searches[lane].next(losses.loss[lane]);
    }
  }
  return states.map(({ value }) => value as Float64Array);
}

/** Puts a point in a lane, with its penalty for the rows' losses to be added to. */
function startLane(
  { weights, gradient, loss }: RowLosses,
  lane: number,
  point: Float64Array,
  ridge: Float64Array,
): void {
  let penalty = 0;
  for (let at = 0; at < point.length; at++) {
    weights[LANES * at + lane] = point[at];
    gradient[LANES * at + lane] = ridge[at] * point[at];
    penalty += (ridge[at] * point[at] * point[at]) / 2;
  }
  loss[lane] = penalty;
}
