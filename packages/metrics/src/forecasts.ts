// Scores of forecasts: errors as shares of the total demand, and how each quantile does.
import {
  GbtError,
  type MeanMetric,
  type Metric,
  type ScoredRows,
  show,
  type WholeMetric,
} from "@gbt/core";
import { perLabel } from "./per-label.js";

/** Σ w size(p − y) ÷ Σ w |y|, over all targets. NaN if every label is 0. */
function shareOfTotal(name: string, size: (error: number) => number): WholeMetric {
  return {
    name,
    outputs: "perTarget",
    evaluate({ predictions, labels, weights, targets }) {
      let errors = 0;
      let total = 0;
      for (let row = 0, at = 0; at < labels.length; row++) {
        const weight = weights ? weights[row] : 1;
        for (const end = at + targets; at < end; at++) {
          errors += weight * size(predictions[at] - labels[at]);
          total += weight * Math.abs(labels[at]);
        }
      }
      return total > 0 ? errors / total : NaN;
    },
  };
}

/** Weighted absolute percentage error, as a share. Unlike `mape`, it takes labels of 0. */
export const wape: WholeMetric = shareOfTotal("wape", Math.abs);

/** By what share of the labels' total the predictions' total is too high. */
export const bias: WholeMetric = { ...shareOfTotal("bias", (error) => error), bestAt: 0 };

/** The share of the labels that are at or below their predictions. For a quantile, it should be that `level`. */
export function coverage(level = 0.5): MeanMetric {
  if (!(typeof level === "number" && level >= 0 && level <= 1))
    throw new GbtError(
      "INVALID_PARAMETER",
      `The level of coverage must be a number from 0 to 1, but it is ${show(level)}.`,
    );
  return { ...perLabel("coverage", undefined, (p, y) => +(y <= p)), bestAt: level };
}

/** A metric of one prediction a row, applied to one of a model's `outputs`, counted from 0. */
export function ofOutput(metric: Metric, output: number, outputs: number): Metric {
  if (!(Number.isInteger(output) && output >= 0 && output < outputs))
    throw new GbtError(
      "INVALID_PARAMETER",
      `The output to score must be a whole number from 0 to ${outputs - 1}, but it is ${show(output)}.`,
    );
  function withOneOutput<Rows extends ScoredRows>(rows: Rows): Rows {
    const predictions = rows.predictions.slice(0, rows.predictions.length / outputs);
    for (let row = 0; row < predictions.length; row++)
      predictions[row] = rows.predictions[row * outputs + output];
    return { ...rows, predictions, outputs: 1 };
  }
  return "losses" in metric
    ? { ...metric, outputs, losses: (rows, out) => metric.losses(withOneOutput(rows), out) }
    : { ...metric, outputs, evaluate: (rows) => metric.evaluate(withOneOutput(rows)) };
}
