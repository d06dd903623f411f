import type { Metric } from "@gbt/core";
import type { Data } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Comparison, ComparisonOptions } from "@gbt/tune";
import type { MetricName } from "../names/metrics.js";
import { optionsNow } from "../options-now.js";
import type { EvaluateOptions } from "./options.js";

/** The options of `compare`. */
export interface CompareOptions
  extends Omit<EvaluateOptions, "metrics" | "eval_metric" | "evalMetric">,
    Omit<ComparisonOptions, "metric"> {
  /** Default: the objective's metric, if it is the same for both models. */
  readonly metric?: MetricName | Metric;
}

/** Scores two models on the same rows, tells whether the difference is more than chance, and where it is greatest. */
export async function compare(
  oldModel: Model,
  newModel: Model,
  data: Data,
  options: CompareOptions = {},
): Promise<Comparison> {
  const given = optionsNow(options);
  return (await import("./operations.js")).compare([oldModel, newModel], data, given);
}
