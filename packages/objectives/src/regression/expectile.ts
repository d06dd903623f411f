import { applyLink, exp, type Given, type Objective, settingsOf } from "@gbt/core";
import { expectileLoss } from "@gbt/metrics";
import { stepFromMean } from "../shared/residuals.js";

const { fround } = Math;

const sideWeight = (alpha: number, residual: number): number =>
  residual >= 0 ? fround(1 - alpha) : alpha;

/**
 * ½ r² for each expectile's residual r, weighted α below the label and 1 − α above it. Each expectile
 * is the one before plus a positive step, so a margin moves its own and all later ones.
 */
export function expectile(options: Given<typeof expectileLoss.parameters>): Objective {
  // The metric refuses a list that is empty, too long or out of order.
  expectileLoss(options);
  const expectileAlpha = [
    settingsOf(expectileLoss.parameters, options).expectileAlpha ?? [],
  ].flat();
  const alphas = expectileAlpha.map(fround);
  return {
    name: "reg:expectileerror",
    metric: "expectile",
    link: "expectile",
    shiftInvariant: true,
    outputs: alphas.length,
    parameters: { expectileAlpha },
    baseScore(rows) {
      const scores = alphas.map((alpha) =>
        stepFromMean(rows, 0, () => (residual) => sideWeight(alpha, residual)),
      );
      for (let k = 1; k < scores.length; k++) scores[k] = Math.max(scores[k], scores[k - 1]);
      return scores;
    },
    gradients({ margins, labels, outputs }, { grad, hess }) {
      applyLink("expectile", margins, outputs, grad);
      for (let row = 0; row < labels.length; row++) {
        let slope = 0;
        let curvature = 0;
        for (let k = outputs - 1, i = row * outputs + k; k >= 0; k--, i--) {
          const residual = fround(grad[i] - labels[row]);
          const weight = sideWeight(alphas[k], residual);
          const reach = k === 0 ? 1 : 1 / (1 + exp(-margins[i]));
          slope += weight * residual;
          curvature += weight;
          grad[i] = reach * slope;
          hess[i] = reach * reach * curvature;
        }
      }
    },
  };
}
expectile.parameters = expectileLoss.parameters;
