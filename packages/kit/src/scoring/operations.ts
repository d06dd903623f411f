// @gbt/tune's scoring, joined to the tables of names and to @gbt/explain. It loads at the first call that scores.
import { resolveParameters } from "@gbt/core";
import { type Data, gatherRows } from "@gbt/dmatrix";
import { featureImportance } from "@gbt/explain";
import {
  findSegments,
  type PermutationImportance,
  permutationParameters,
  permute,
} from "@gbt/explain/internal";
import type { Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { Comparison } from "@gbt/tune";
import {
  assessorOf,
  compareByName,
  evaluateByName,
  lossOnChangedRows,
  namedScoringOptions,
} from "@gbt/tune/internal";
import { catalog } from "../names/catalog.js";

export function evaluate(
  model: Model,
  data: Data,
  options: object,
): ReturnType<typeof evaluateByName> {
  return evaluateByName(model, data, options, catalog);
}

export function compare(
  models: readonly [Model, Model],
  data: Data,
  options: object,
): Promise<Comparison> {
  return compareByName(models, data, options, catalog, { findSegments, featureImportance });
}

export async function permutationImportance(
  model: Model,
  data: Data,
  options: object,
): Promise<PermutationImportance[]> {
  const predictor = new Predictor(model, options, {
    ...namedScoringOptions(catalog),
    ...permutationParameters,
  });
  const settings = resolveParameters(permutationParameters, predictor.options);
  const rows = await gatherRows(data, predictor.signal);
  const { encoded, lossOf } = lossOnChangedRows(predictor, rows, catalog);
  return permute(encoded, predictor.trees, settings, lossOf);
}

/** What scores a model for its report. */
export function assessor(): ReturnType<typeof assessorOf> {
  return assessorOf(catalog);
}
