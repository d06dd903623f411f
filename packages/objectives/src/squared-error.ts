import type { Objective } from "@gbt/core";
import { accelerated } from "./accelerated.js";

/** ½ (margin − label)². */
export const squaredError: Objective = {
  name: "reg:squarederror",
  link: "identity",
  shiftInvariant: true,
  outputs: "perTarget",
  gradients: accelerated("squaredError", ({ margins, labels }, { grad, hess }) => {
    for (let row = 0; row < labels.length; row++) {
      grad[row] = margins[row] - labels[row];
      hess[row] = 1;
    }
  }),
};
