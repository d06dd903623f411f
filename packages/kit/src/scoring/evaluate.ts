import type { Given } from "@gbt/core";
import type { Data } from "@gbt/dmatrix";
import type { PermutationImportance, permutationParameters } from "@gbt/explain/internal";
import type { Model } from "@gbt/model";
import type { SegmentBy, SegmentedScores } from "@gbt/tune";
import { optionsNow } from "../options-now.js";
import type { EvaluateOptions } from "./options.js";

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
export async function evaluate(
  model: Model,
  data: Data,
  options: EvaluateOptions = {},
): Promise<Record<string, number> | SegmentedScores> {
  const given = optionsNow(options);
  return (await import("./operations.js")).evaluate(model, data, given);
}

/** How much worse one metric gets on labelled data when each feature is shuffled, most first. */
export async function permutationImportance(
  model: Model,
  data: Data,
  options: EvaluateOptions & Given<typeof permutationParameters> = {},
): Promise<PermutationImportance[]> {
  const given = optionsNow(options);
  return (await import("./operations.js")).permutationImportance(model, data, given);
}
