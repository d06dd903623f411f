// The options that evaluate, compare, permutationImportance and report share.
import type { Given } from "@gbt/core";
import type { NamedScoringOptions } from "@gbt/tune/internal";
import type { MetricChoice } from "../names/metrics.js";
import type { lossParameters } from "../names/objectives.js";

/** The options of `evaluate`. */
export interface EvaluateOptions extends NamedScoringOptions, Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}
