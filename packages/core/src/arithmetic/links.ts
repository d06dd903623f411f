import { exp, logOfParts } from "./math.js";

export const LINKS = [
  "identity",
  "logistic",
  "exp",
  "softmax",
  "argmax",
  "step",
  "sorted",
  "expectile",
  "square",
] as const;

/** How a row's margins become its prediction. It is data, so a saved model needs no code. */
export type Link = (typeof LINKS)[number];

type Numbers = Float32Array | Float64Array;

/** Keeps each expectile above the one before. */
const EXPECTILE_GAP = Math.fround(1e-6);

/** Whether the link gives class probabilities. */
export function isClassLink(link: Link): boolean {
  return link === "logistic" || isSoftmaxLink(link);
}

/** Whether the link has one margin per class. */
export function isSoftmaxLink(link: Link): boolean {
  return link === "softmax" || link === "argmax";
}

/** How many classes a model of this shape tells apart; 0 if it predicts numbers. */
export function classCount(link: Link, outputs: number): number {
  if (isSoftmaxLink(link)) return outputs;
  return outputs === 1 && (link === "logistic" || link === "step") ? 2 : 0;
}

/**
 * Turns row-major margins into predictions of the same shape; `out` may be `margins`.
 * "argmax" gives probabilities here, like "softmax": the two differ only in their `value` output.
 */
export function applyLink(link: Link, margins: Numbers, outputs: number, out: Numbers): void {
  const { length } = margins;
  if (link === "logistic") {
    // Each step is rounded to the precision of `out`, as in XGBoost, so that the same rows tie.
    for (let i = 0; i < length; i++) {
      out[i] = exp(-margins[i]);
      out[i] += 1;
      out[i] = 1 / out[i];
    }
  } else if (link === "exp") {
    for (let i = 0; i < length; i++) out[i] = exp(margins[i]);
  } else if (link === "square") {
    for (let i = 0; i < length; i++) out[i] = margins[i] * Math.abs(margins[i]);
  } else if (link === "step") {
    for (let i = 0; i < length; i++) out[i] = margins[i] > 0 ? 1 : 0;
  } else {
    if (out !== margins) out.set(margins);
    if (link === "identity") return;
    for (let first = 0; first < length; first += outputs) {
      const end = first + outputs;
      if (link === "sorted") out.subarray(first, end).sort();
      else if (link === "expectile") stackExpectiles(out, first, end);
      else softmax(out, first, end);
    }
  }
}

/** The position, from `first`, of the first largest value. */
export function argmax(values: Numbers, first: number, end: number): number {
  let best = first;
  for (let i = first + 1; i < end; i++) if (values[i] > values[best]) best = i;
  return best - first;
}

function softmax(values: Numbers, first: number, end: number): void {
  const largest = values[first + argmax(values, first, end)];
  let sum = 0;
  for (let i = first; i < end; i++) {
    values[i] -= largest;
    values[i] = exp(values[i]);
    sum += values[i];
  }
  if (values instanceof Float32Array) sum = Math.fround(sum);
  for (let i = first; i < end; i++) values[i] /= sum;
}

function stackExpectiles(values: Numbers, first: number, end: number): void {
  for (let i = first + 1; i < end; i++) {
    const softplus = Math.max(values[i], 0) + logOfParts(1 + exp(-Math.abs(values[i])), 0);
    values[i] = values[i - 1] + EXPECTILE_GAP + softplus;
  }
}
