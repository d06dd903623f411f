import { asLoss } from "@gbt/booster/internal";
import { GbtError, type Given, resolveParameters } from "@gbt/core";
import { gatherRows } from "@gbt/dmatrix";
import { type PermutationImportance, permutationParameters, permute } from "@gbt/explain/internal";
import { quantileMetrics } from "@gbt/metrics/internal";
import type { Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { SegmentedScores } from "@gbt/tune";
import { evaluateWith, type SegmentBy } from "@gbt/tune/internal";
import type { Data } from "./data.js";
import { defaultMetrics } from "./metrics.js";
import {
  chosenMetrics,
  type EvaluateOptions,
  ScoredData,
  scoringOptions,
  withUsualSide,
} from "./scoring.js";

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
  const predictor = withUsualSide(new Predictor(model, options, { ...scoringOptions, by: {} }));
  return evaluateWith(predictor, data, (rows) =>
    chosenMetrics(model, rows, predictor, (traits, labels, own) => [
      ...defaultMetrics(traits, labels, own),
      ...quantileMetrics(traits),
    ]),
  );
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
  const scored = new ScoredData(predictor, rows, (traits, labels, own) =>
    defaultMetrics(traits, labels, own).slice(-1),
  );
  if (scored.metrics.length !== 1)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Permutation importance follows one metric, but ${scored.metrics.length} were given.`,
    );
  return permute(scored.encoded, predictor.trees, settings, async (rows) =>
    asLoss(scored.metrics[0], (await scored.scores({ rows }))[0]),
  );
}
