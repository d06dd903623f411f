import { exp, LIMITS, type Objective, resolveParameters } from "@gbt/core";
import { classLabels } from "@gbt/core/internal";
import * as kernels from "../generated/kernels.js";
import { accelerated, MIN_HESSIAN } from "../shared/accelerated.js";

const { fround } = Math;

const gradients = accelerated(
  kernels.softmax,
  ({ margins, labels, outputs }, { grad, hess }) => {
    for (let row = 0; row < labels.length; row++) {
      const first = row * outputs;
      const end = first + outputs;
      let largest = -Infinity;
      for (let i = first; i < end; i++) largest = Math.max(largest, margins[i]);
      let sum = 0;
      for (let i = first; i < end; i++) {
        grad[i] = exp(fround(margins[i] - largest));
        sum += grad[i];
      }
      for (let i = first; i < end; i++) {
        const p = fround(grad[i] / fround(sum));
        grad[i] = i - first === labels[row] ? p - 1 : p;
        // Twice the diagonal: a bound on the full Hessian, since all classes step at once.
        hess[i] = Math.max(fround(2 * p * fround(1 - p)), MIN_HESSIAN);
      }
    }
  },
  { severalOutputs: true, formula: "softmax" },
);

/** −ln p of the true class, with p = softmax(margins). Labels are class indices. */
export function softmax(classes: number): Objective {
  const range = { type: "integer", min: 2, max: LIMITS.classes, help: "" } as const;
  resolveParameters({ classes: range }, { classes: classes ?? null });
  return {
    name: "multi:softprob",
    link: "softmax",
    outputs: classes,
    parameters: { numClass: classes },
    labels: classLabels(classes),
    hessianFactor: 2,
    gradients,
  };
}
