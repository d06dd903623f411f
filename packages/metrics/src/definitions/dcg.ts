// What the ranking objectives and metrics share.

import { type LabelRule, log, powerOfTwo, type Resolved, showOption } from "@gbt/core";
import { binaryLabels, nonNegativeLabels } from "./label-rules.js";
import type { gainParameters } from "./parameters.js";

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
function dcg(ranked: ArrayLike<number>, k: number, exponential: boolean): number {
  let sum = 0;
  for (let rank = 0; rank < Math.min(k, ranked.length); rank++)
    sum += gainOf(ranked[rank], exponential) * discountAt(rank);
  return sum;
}

/** A group's labels and scores, from the best score down. */
export interface Ranking {
  readonly labels: Float32Array;
  readonly scores: Float32Array;
}

export function rankingOf(labels: Float32Array, scores: Float32Array): Ranking {
  const order = rankOrder(scores);
  return {
    labels: Float32Array.from(order, (row) => labels[row]),
    scores: Float32Array.from(order, (row) => scores[row]),
  };
}

/** The rank after the last that has the same score as `first`. */
export function endOfTie(scores: Float32Array, first: number): number {
  let end = first + 1;
  while (end < scores.length && scores[end] === scores[first]) end++;
  return end;
}

/** The mean of `dcg` over every order of the tied rows. */
export function expectedDcg({ labels, scores }: Ranking, k: number, exponential: boolean): number {
  let sum = 0;
  for (let first = 0, end = 0; first < Math.min(k, labels.length); first = end) {
    end = endOfTie(scores, first);
    let gains = 0;
    for (let rank = first; rank < end; rank++) gains += gainOf(labels[rank], exponential);
    for (let rank = first; rank < Math.min(k, end); rank++)
      sum += (gains / (end - first)) * discountAt(rank);
  }
  return sum;
}

export function idealDcg(labels: Float32Array, k: number, exponential: boolean): number {
  return dcg(labels.slice().sort().reverse(), k, exponential);
}

/** The labels that a ranking objective or metric takes, and what it reads each as. */
export interface Grading {
  readonly labels?: LabelRule;
  /** Absent if labels are used as they are. */
  readonly grade?: (label: number) => number;
}

function gradesUpTo(highest: number, reason: string): LabelRule {
  return {
    accepts: (label) => Number.isInteger(label) && label >= 0 && label <= highest,
    expected: `whole numbers from 0 to ${highest} as labels, ${reason}`,
  };
}

/** A label whose gain is listed is read as that gain. */
export function gainGrading({
  ndcgExpGain,
  labelGain,
}: Resolved<typeof gainParameters>): Grading & { readonly exponential: boolean } {
  if (labelGain === undefined)
    return ndcgExpGain
      ? { exponential: true, labels: gradesUpTo(MAX_GRADE, "unless ndcgExpGain is false") }
      : { exponential: false, labels: nonNegativeLabels };
  const gains = [labelGain].flat();
  return {
    exponential: false,
    labels: gradesUpTo(gains.length - 1, `unless ${showOption("labelGain")} lists more gains`),
    grade: (label) => gains[label],
  };
}

/** Each row is relevant, 1, or not, 0. */
export function relevanceGrading(cutoff: number | undefined): Grading {
  if (cutoff === undefined) {
    const expected = `${binaryLabels.expected}, unless ${showOption("relevanceCutoff")} is given`;
    return { labels: { ...binaryLabels, expected } };
  }
  const least = Math.fround(cutoff);
  return { grade: (label) => +(Math.fround(label) >= least) };
}
