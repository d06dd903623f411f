// The options that evaluate, compare, permutationImportance and report share.
import type { Given } from "@gbt/core";
import { type NamedScoringOptions, namedScoringOptions } from "@gbt/tune/internal";
import { catalog } from "./catalog.js";
import type { MetricChoice } from "./metrics.js";
import type { lossParameters } from "./objectives.js";

export interface EvaluateOptions extends NamedScoringOptions, Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}

export const scoringOptions = /* @__PURE__ */ namedScoringOptions(catalog);
