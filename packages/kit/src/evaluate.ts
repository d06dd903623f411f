import { type Given, resolveParameters } from "@gbt/core";
import { gatherRows } from "@gbt/dmatrix";
import { type PermutationImportance, permutationParameters, permute } from "@gbt/explain/internal";
import type { Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { SegmentBy, SegmentedScores } from "@gbt/tune";
import { evaluateByName, lossOnChangedRows } from "@gbt/tune/internal";
import { catalog } from "./catalog.js";
import type { Data } from "./data.js";
import { type EvaluateOptions, scoringOptions } from "./scoring.js";

/**
 * Scores a model on labelled data: one number per metric, by name. Columns and the settings of
 * metrics default to those of training. With `by`, each segment is scored too.
 */
export function evaluate(
  model: Model,
  data: Data,
  options: EvaluateOptions & { readonly by: SegmentBy },
): Promise<SegmentedScores>;
export function evaluate(
  model: Model,
  data: Data,
  options?: EvaluateOptions,
): Promise<Record<string, number>>;
export function evaluate(
  model: Model,
  data: Data,
  options: EvaluateOptions = {},
): Promise<Record<string, number> | SegmentedScores> {
  return evaluateByName(model, data, options, catalog);
}

/** How much worse one metric gets on labelled data when each feature is shuffled, most first. */
export async function permutationImportance(
  model: Model,
  data: Data,
  options: EvaluateOptions & Given<typeof permutationParameters> = {},
): Promise<PermutationImportance[]> {
  const predictor = new Predictor(model, options, { ...scoringOptions, ...permutationParameters });
  const settings = resolveParameters(permutationParameters, predictor.options);
  const rows = await gatherRows(data, predictor.signal);
  const { encoded, lossOf } = lossOnChangedRows(predictor, rows, catalog);
  return permute(encoded, predictor.trees, settings, lossOf);
}
