// What the ranking objectives and metrics share.
import { nonNegativeLabels } from "./label-rules.js";
import { log, powerOfTwo } from "./math.js";
import type { LabelRule } from "./objective.js";

const MAX_GRADE = 31;
/** Kernels rank a group by counting, which is quadratic, so a larger one is left to script. */
export const MAX_RANKED_ROWS = 16_384;

/** The positions of some scores, best first. Ties keep their order. */
export function rankOrder(scores: Float32Array): number[] {
  return Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a]);
}

const discounts: number[] = [];

/** 1 / log₂(rank + 2), for ranks from 0. */
export function discountAt(rank: number): number {
  while (discounts.length <= rank) discounts.push(Math.LN2 / log(discounts.length + 2));
  return discounts[rank];
}

export function gainOf(label: number, exponential: boolean): number {
  return exponential ? powerOfTwo(label) - 1 : label;
}

/** The discounted cumulative gain of the first `k` labels. */
export function dcg(ranked: ArrayLike<number>, k: number, exponential: boolean): number {
  let sum = 0;
  for (let rank = 0; rank < Math.min(k, ranked.length); rank++)
    sum += gainOf(ranked[rank], exponential) * discountAt(rank);
  return sum;
}

export function idealDcg(labels: Float32Array, k: number, exponential: boolean): number {
  return dcg(labels.slice().sort().reverse(), k, exponential);
}

export function relevanceLabels(exponential: boolean): LabelRule {
  if (!exponential) return nonNegativeLabels;
  return {
    accepts: (label) => Number.isInteger(label) && label >= 0 && label <= MAX_GRADE,
    expected: `whole numbers from 0 to ${MAX_GRADE} as labels, unless ndcgExpGain is false`,
  };
}
