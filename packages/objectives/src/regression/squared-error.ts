import type { Objective } from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import { accelerated } from "../shared/accelerated.js";

/** ½ (margin − label)². */
export const squaredError: Objective = {
  name: "reg:squarederror",
  link: "identity",
  shiftInvariant: true,
  outputs: "perTarget",
  gradients: accelerated(
    kernels.squaredError,
    ({ margins, labels }, { grad, hess }) => {
      for (let row = 0; row < labels.length; row++) {
        grad[row] = margins[row] - labels[row];
        hess[row] = 1;
      }
    },
    { formula: "squaredError" },
  ),
};
