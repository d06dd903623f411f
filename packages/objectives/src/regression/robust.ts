import { type Given, log1p, type Objective, settingsOf } from "@gbt/core";
import { mphe, rmsle } from "@gbt/metrics";

const { fround } = Math;
const EPSILON = fround(1e-6);

/** ½ (ln(1 + margin) − ln(1 + label))². */
export const squaredLogError: Objective = {
  name: "reg:squaredlogerror",
  metric: "rmsle",
  link: "identity",
  outputs: "perTarget",
  labels: rmsle.labels,
  gradients({ margins, labels }, { grad, hess }) {
    for (let i = 0; i < labels.length; i++) {
      const margin = Math.max(margins[i], fround(EPSILON - 1));
      const difference = fround(fround(log1p(margin)) - fround(log1p(labels[i])));
      const shifted = fround(margin + 1);
      grad[i] = difference / shifted;
      hess[i] = Math.max(fround(1 - difference) / (shifted * shifted), EPSILON);
    }
  },
};

/** δ² (√(1 + (r / δ)²) − 1) for a residual r: square near zero, and linear beyond δ, the slope. */
export function pseudoHuber(options: Given<typeof mphe.parameters> = {}): Objective {
  const parameters = settingsOf(mphe.parameters, options);
  const slope = fround(parameters.huberSlope);
  const slopeSquare = fround(slope * slope);
  return {
    name: "reg:pseudohubererror",
    metric: "mphe",
    link: "identity",
    shiftInvariant: true,
    outputs: "perTarget",
    parameters,
    gradients({ margins, labels }, { grad, hess }) {
      for (let i = 0; i < labels.length; i++) {
        const residual = fround(margins[i] - labels[i]);
        const square = fround(residual * residual);
        const root = fround(Math.sqrt(fround(1 + fround(square / slopeSquare))));
        // Where the square overflows a float32, the gradient has reached its limit.
        grad[i] = root === Infinity ? Math.sign(residual) * slope : residual / root;
        hess[i] = slopeSquare / fround(fround(slopeSquare + square) * root);
      }
    },
  };
}
pseudoHuber.parameters = mphe.parameters;
