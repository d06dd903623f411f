import type { Metric } from "@gbt/core";
import { featureImportance } from "@gbt/explain";
import { findSegments } from "@gbt/explain/internal";
import type { Model } from "@gbt/model";
import type { Comparison, ComparisonOptions } from "@gbt/tune";
import { compareByName } from "@gbt/tune/internal";
import { catalog } from "./catalog.js";
import type { Data } from "./data.js";
import type { MetricName } from "./metrics.js";
import type { EvaluateOptions } from "./scoring.js";

export interface CompareOptions
  extends Omit<EvaluateOptions, "metrics" | "eval_metric" | "evalMetric">,
    Omit<ComparisonOptions, "metric"> {
  /** Default: the objective's metric, if it is the same for both models. */
  readonly metric?: MetricName | Metric;
}

/** Scores two models on the same rows, tells whether the difference is more than chance, and where it is greatest. */
export function compare(
  oldModel: Model,
  newModel: Model,
  data: Data,
  options: CompareOptions = {},
): Promise<Comparison> {
  return compareByName([oldModel, newModel], data, options, catalog, {
    findSegments,
    featureImportance,
  });
}
