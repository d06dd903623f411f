// A held-out run that goes on from a model: every fold starts from it, and it is the score to beat.
import {
  extendedData,
  inheritedDecision,
  remarkOnExtension,
  widened,
  withListedLevels,
} from "@gbt/booster/internal";
import { type Schema, singleProcess } from "@gbt/core";
import { type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import { withUnseenMissing } from "@gbt/dmatrix/internal";
import { type Model as AnyModel, Model } from "@gbt/model";
import type { Setup } from "./setup.js";

/** Whether it was trained by gbt. Another library's file does not hold its settings. */
export function hasSettings(model: AnyModel | undefined): model is AnyModel {
  return model?.parameters.treeMethod !== undefined;
}

/** The rows, by the starting model's schema and what they add to it. */
export async function rowsFor(
  matrix: DMatrix,
  { initModel, onWarning }: Setup,
): Promise<MatrixData> {
  if (!initModel || matrix.schema === initModel.schema) return dataOf(matrix);
  const model = withListedLevels(initModel);
  const data = await extendedData(matrix, model, { onWarning, collective: singleProcess });
  remarkOnExtension(model.schema, data.schema, onWarning);
  return withUnseenMissing(data);
}

/** What each run starts from. Intervals are placed after the rounds, if at all. */
export function startFor(initModel: AnyModel, schema: Schema): AnyModel {
  return new Model({
    ...widened(withListedLevels(initModel), schema),
    ...inheritedDecision(schema, initModel),
    interval: undefined,
  });
}
