import { log, type MeanMetric } from "@gbt/core";
import { probabilityLabels } from "./definitions/label-rules.js";
import { perLabel } from "./per-label.js";
import { classLogLosses, logLosses, threaded } from "./threaded.js";

/** XGBoost's floor on a probability, which keeps one confident mistake from scoring infinity. */
const MIN_PROBABILITY = Math.fround(1e-16);

const negativeLog = (probability: number): number => -log(Math.max(probability, MIN_PROBABILITY));

const crossEntropy = perLabel("logloss", probabilityLabels, (p, y) =>
  // A hard label needs only one logarithm.
  y * (1 - y) === 0
    ? negativeLog(y * p + (1 - y) * (1 - p))
    : y * negativeLog(p) + (1 - y) * negativeLog(1 - p),
);

/** Binary cross-entropy. */
export const logloss: MeanMetric = {
  ...crossEntropy,
  losses: threaded(logLosses, crossEntropy.losses),
};

/** Multiclass cross-entropy. */
export const mlogloss: MeanMetric = {
  name: "mlogloss",
  outputs: "perClass",
  losses: threaded<MeanMetric["losses"]>(
    classLogLosses,
    ({ predictions, labels, outputs }, out) => {
      for (let row = 0; row < labels.length; row++)
        out[row] = negativeLog(predictions[row * outputs + labels[row]]);
    },
  ),
};

/** The mean squared error of probabilities. Those of over two classes are summed, as in scikit-learn. */
export const brier: MeanMetric = {
  name: "brier",
  outputs: "perTargetOrClass",
  labels: probabilityLabels,
  losses({ predictions, labels, outputs, targets }, out) {
    const perClass = outputs > targets;
    const divisor = perClass && outputs > 2 ? 1 : outputs;
    for (let row = 0, at = 0; row < out.length; row++) {
      let sum = 0;
      for (let k = 0; k < outputs; k++, at++) {
        const miss = predictions[at] - (perClass ? +(labels[row] === k) : labels[at]);
        sum += miss * miss;
      }
      out[row] = sum / divisor;
    }
  },
};
