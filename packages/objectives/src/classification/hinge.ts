import { type Objective, powerOfTwo } from "@gbt/core";
import { accuracy } from "@gbt/metrics";

/** The smallest normal float32. */
const FLAT_HESSIAN = powerOfTwo(-126);

/** max(0, 1 − t × margin), with t = ±1 for labels 1 and 0. Predicts 0 or 1. */
export const hinge: Objective = {
  name: "binary:hinge",
  link: "step",
  outputs: "perTarget",
  labels: accuracy.labels,
  gradients({ margins, labels }, { grad, hess }) {
    for (let i = 0; i < labels.length; i++) {
      const sign = 2 * labels[i] - 1;
      const inside = margins[i] * sign < 1;
      grad[i] = inside ? -sign : 0;
      hess[i] = inside ? 1 : FLAT_HESSIAN;
    }
  },
};
