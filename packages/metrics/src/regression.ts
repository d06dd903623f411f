import type { MeanMetric } from "@gbt/core";

/** Root mean squared error. */
export const rmse: MeanMetric = {
  name: "rmse",
  outputs: "one",
  losses({ predictions, labels }, out) {
    for (let row = 0; row < labels.length; row++) {
      const residual = predictions[row] - labels[row];
      out[row] = residual * residual;
    }
  },
  finish: Math.sqrt,
};

/** Mean absolute error. */
export const mae: MeanMetric = {
  name: "mae",
  outputs: "one",
  losses({ predictions, labels }, out) {
    for (let row = 0; row < labels.length; row++)
      out[row] = Math.abs(predictions[row] - labels[row]);
  },
};
