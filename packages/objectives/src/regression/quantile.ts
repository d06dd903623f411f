import {
  ascendingOrder,
  exp,
  type Given,
  type LabelledRows,
  type Objective,
  settingsOf,
} from "@gbt/core";
import { quantileLoss } from "@gbt/metrics";
import { rootResiduals, scaleOf } from "../shared/residuals.js";

const { fround } = Math;

/** The kink is rounded over this share of the residuals' scale. */
const SMOOTHING = fround(0.04);
const MIN_FLATNESS = fround(3e-4);

function tanh(x: number): number {
  // Near zero the general form would cancel.
  return Math.abs(x) < 1e-4 ? x - (x * x * x) / 3 : 1 - 2 / (exp(2 * x) + 1);
}

/** The pinball loss of each quantile, smoothed at the scale of each round's residuals. */
export function quantile(options: Given<typeof quantileLoss.parameters>): Objective {
  // The metric refuses a list that is empty, too long or out of order.
  quantileLoss(options);
  const quantileAlpha = [settingsOf(quantileLoss.parameters, options).quantileAlpha ?? []].flat();
  const alphas = quantileAlpha.map(fround);
  return {
    name: "reg:quantileerror",
    metric: "quantile",
    link: "sorted",
    shiftInvariant: true,
    outputs: alphas.length,
    parameters: { quantileAlpha },
    baseScore: (rows) => labelQuantiles(rows, alphas),
    averaged: rootResiduals,
    gradients({ margins, labels, outputs, means = [] }, { grad, hess }) {
      const scales = means.map(scaleOf);
      for (let row = 0, i = 0; row < labels.length; row++) {
        for (let k = 0; k < outputs; k++, i++) {
          const residual = fround(margins[i] - labels[row]);
          const x = residual === 0 ? 0 : fround(residual / fround(SMOOTHING * scales[k]));
          const side = fround(tanh(x));
          grad[i] = (scales[k] / 2) * fround(fround(side + 1) - 2 * alphas[k]);
          hess[i] =
            fround(0.5 / SMOOTHING) * Math.max(x === 0 ? 1 : fround(side / x), MIN_FLATNESS);
        }
      }
    },
  };
}
quantile.parameters = quantileLoss.parameters;

function labelQuantiles({ labels, weights }: LabelledRows, alphas: readonly number[]): number[] {
  const order = ascendingOrder(labels);
  const last = order.length - 1;
  if (!weights) {
    return alphas.map((alpha) => {
      const rank = Math.min(last, Math.max(0, alpha * (order.length + 1) - 1));
      const [low, high] = [labels[order[Math.floor(rank)]], labels[order[Math.ceil(rank)]]];
      return low + (rank - Math.floor(rank)) * fround(high - low);
    });
  }
  const total = order.reduce((sum, row) => sum + weights[row], 0);
  let rank = 0;
  let passed = weights[order[0]];
  return alphas.map((alpha) => {
    // In float32, so that 0.1 of a total of 10 is reached at 1.
    while (rank < last && fround(passed) < fround(alpha * total)) passed += weights[order[++rank]];
    return labels[order[rank]];
  });
}
