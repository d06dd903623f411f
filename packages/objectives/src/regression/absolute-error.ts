import type { Objective } from "@gbt/core";
import { meanOf, rootResiduals, scaleOf, stepFromMean } from "../shared/residuals.js";

const { fround } = Math;

function curvature(residual: number, scale: number): number {
  return residual === 0
    ? 1
    : fround(scale / fround(Math.sqrt(scale * scale + residual * residual)));
}

/**
 * |r| for a residual r, smoothed to s √(s² + r²) at the scale s of each round's residuals. The
 * hessian is that of the parabola which touches the loss from above, so steps never overshoot.
 */
export const absoluteError: Objective = {
  name: "reg:absoluteerror",
  metric: "mae",
  link: "identity",
  shiftInvariant: true,
  outputs: "perTarget",
  baseScore: (rows) =>
    Array.from({ length: rows.targets }, (_, target) =>
      stepFromMean(rows, target, (mean) => {
        const scale = scaleOf(
          meanOf(rows, target, (label) => Math.sqrt(Math.abs(fround(mean - label)))),
        );
        return (residual) => curvature(residual, scale);
      }),
    ),
  averaged: rootResiduals,
  gradients({ margins, labels, outputs, means = [] }, { grad, hess }) {
    const scales = means.map(scaleOf);
    for (let i = 0; i < labels.length; i++) {
      const residual = fround(margins[i] - labels[i]);
      hess[i] = curvature(residual, scales[i % outputs]);
      grad[i] = residual * hess[i];
    }
  },
};
