import { log, type MeanMetric } from "@gbt/core";
import { probabilityLabels, settingsOf } from "@gbt/core/internal";
import { argmax } from "@gbt/model/internal";
import { perLabel } from "./per-label.js";
import { classLogLosses, logLosses, threaded } from "./threaded.js";

/** XGBoost's floor on a probability, which keeps one confident mistake from scoring infinity. */
const MIN_PROBABILITY = Math.fround(1e-16);

const surprise = (probability: number): number => -log(Math.max(probability, MIN_PROBABILITY));

const crossEntropy = perLabel("logloss", probabilityLabels, (p, y) =>
  // A hard label needs only one logarithm.
  y * (1 - y) === 0
    ? surprise(y * p + (1 - y) * (1 - p))
    : y * surprise(p) + (1 - y) * surprise(1 - p),
);

/** Binary cross-entropy. */
export const logloss: MeanMetric = {
  ...crossEntropy,
  losses: threaded(logLosses, crossEntropy.losses),
};

/** The share of rows classified wrongly, counting a prediction above `threshold` as positive. */
export function errorAt(threshold: number): MeanMetric {
  settingsOf({ threshold: { type: "number", help: "" } }, { threshold: threshold ?? NaN });
  const limit = Math.fround(threshold);
  return perLabel(`error@${threshold}`, probabilityLabels, (p, y) => Math.abs(+(p > limit) - y));
}

export const error: MeanMetric = { ...errorAt(0.5), name: "error" };

/** Multiclass cross-entropy. */
export const mlogloss: MeanMetric = {
  name: "mlogloss",
  outputs: "perClass",
  losses: threaded<MeanMetric["losses"]>(
    classLogLosses,
    ({ predictions, labels, outputs }, out) => {
      for (let row = 0; row < labels.length; row++)
        out[row] = surprise(predictions[row * outputs + labels[row]]);
    },
  ),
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
