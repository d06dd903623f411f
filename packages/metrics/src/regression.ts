import {
  type Given,
  log1p,
  type MeanMetric,
  type ScoredSet,
  settingsOf,
  type WholeMetric,
} from "@gbt/core";
import { labelsAbove } from "./definitions/label-rules.js";
import {
  alphaList,
  expectileParameters,
  huberParameters,
  quantileParameters,
} from "./definitions/parameters.js";
import { perError, perLabel } from "./per-label.js";

const square = (x: number): number => x * x;

/** Root mean squared error. */
export const rmse: MeanMetric = {
  ...perError("rmse", 2),
  finish: Math.sqrt,
};

/** The same, of ln(1 + value). */
export const rmsle: MeanMetric = {
  ...perLabel("rmsle", labelsAbove(-1), (p, y) => square(log1p(p) - log1p(y))),
  finish: Math.sqrt,
};

/** Mean absolute error. */
export const mae: MeanMetric = perError("mae", 1);

/** Mean absolute error as a share of the label. */
export const mape: MeanMetric = perLabel(
  "mape",
  { accepts: (label) => label !== 0, expected: "labels other than 0" },
  (p, y) => Math.abs((p - y) / y),
);

/** The share of the labels' variance that the predictions explain. Several targets count equally. */
export const r2: WholeMetric = {
  name: "r2",
  higherIsBetter: true,
  outputs: "perTarget",
  evaluate(rows) {
    let sum = 0;
    for (let target = 0; target < rows.targets; target++) sum += explainedShare(rows, target);
    return rows.labels.length > rows.targets ? sum / rows.targets : NaN;
  },
};

/** As in scikit-learn, a constant label scores 1 if it is predicted exactly, and otherwise 0. */
function explainedShare(
  { predictions, labels, weights, targets }: ScoredSet,
  target: number,
): number {
  // Measured from the first label, a constant one has a variance of exactly zero.
  const origin = labels[target];
  let total = 0;
  let sum = 0;
  for (let row = 0, at = target; at < labels.length; row++, at += targets) {
    const weight = weights ? weights[row] : 1;
    total += weight;
    sum += weight * (labels[at] - origin);
  }
  let variance = 0;
  let left = 0;
  for (let row = 0, at = target; at < labels.length; row++, at += targets) {
    const weight = weights ? weights[row] : 1;
    variance += weight * square(labels[at] - origin - sum / total);
    left += weight * square(labels[at] - predictions[at]);
  }
  return variance > 0 ? 1 - left / variance : +(left === 0);
}

/** Mean pseudo-Huber error. */
export function mphe(options: Given<typeof huberParameters> = {}): MeanMetric {
  const slope = Math.fround(settingsOf(huberParameters, options).huberSlope);
  return perLabel(
    "mphe",
    undefined,
    (p, y) => square(p - y) / (Math.sqrt(1 + square((p - y) / slope)) + 1),
  );
}
mphe.parameters = huberParameters;

/** The pinball loss, averaged over the quantiles. */
export function quantileLoss(options: Given<typeof quantileParameters>): MeanMetric {
  const { quantileAlpha } = settingsOf(quantileParameters, options);
  return asymmetric("quantile", alphaList("quantileAlpha", quantileAlpha), Math.abs);
}
quantileLoss.parameters = quantileParameters;

/** The asymmetric squared error, averaged over the expectiles. */
export function expectileLoss(options: Given<typeof expectileParameters>): MeanMetric {
  const { expectileAlpha } = settingsOf(expectileParameters, options);
  return asymmetric("expectile", alphaList("expectileAlpha", expectileAlpha), square);
}
expectileLoss.parameters = expectileParameters;

function asymmetric(
  name: string,
  given: readonly number[],
  size: (residual: number) => number,
): MeanMetric {
  const alphas = given.map(Math.fround);
  return {
    name,
    outputs: alphas.length,
    losses({ predictions, labels, outputs }, out) {
      for (let row = 0; row < labels.length; row++) {
        let sum = 0;
        for (let k = 0; k < outputs; k++) {
          const residual = predictions[row * outputs + k] - labels[row];
          sum += (residual < 0 ? alphas[k] : 1 - alphas[k]) * size(residual);
        }
        out[row] = sum / outputs;
      }
    },
  };
}
