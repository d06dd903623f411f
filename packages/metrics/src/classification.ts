import { log, type MeanMetric } from "@gbt/core";
import { probabilityLabels } from "@gbt/core/internal";
import { argmax } from "@gbt/model/internal";

/** XGBoost's floor on a probability, which keeps one confident mistake from scoring infinity. */
const MIN_PROBABILITY = Math.fround(1e-16);

const surprise = (probability: number): number => -log(Math.max(probability, MIN_PROBABILITY));

/** Binary cross-entropy. */
export const logloss: MeanMetric = {
  name: "logloss",
  outputs: "one",
  labels: probabilityLabels,
  losses({ predictions, labels }, out) {
    for (let row = 0; row < labels.length; row++) {
      const y = labels[row];
      const p = predictions[row];
      // A hard label needs only one logarithm.
      out[row] =
        y * (1 - y) === 0
          ? surprise(y * p + (1 - y) * (1 - p))
          : y * surprise(p) + (1 - y) * surprise(1 - p);
    }
  },
};

/** The share of rows classified wrongly, counting a prediction above 0.5 as positive. */
export const error: MeanMetric = {
  name: "error",
  outputs: "one",
  labels: probabilityLabels,
  losses({ predictions, labels }, out) {
    for (let row = 0; row < labels.length; row++) {
      out[row] = Math.abs(+(predictions[row] > 0.5) - labels[row]);
    }
  },
};

/** Multiclass cross-entropy. */
export const mlogloss: MeanMetric = {
  name: "mlogloss",
  outputs: "perClass",
  losses({ predictions, labels, outputs }, out) {
    for (let row = 0; row < labels.length; row++) {
      out[row] = surprise(predictions[row * outputs + labels[row]]);
    }
  },
};

/** The share of rows whose first most probable class is wrong. */
export const merror: MeanMetric = {
  name: "merror",
  outputs: "perClass",
  losses({ predictions, labels, outputs }, out) {
    for (let row = 0; row < labels.length; row++) {
      const first = row * outputs;
      out[row] = argmax(predictions, first, first + outputs) === labels[row] ? 0 : 1;
    }
  },
};
