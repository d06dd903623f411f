// A held-out run that goes on from a model: every fold starts from it, and it is the score to beat.
import {
  extendedData,
  inheritedDecision,
  remarkOnExtension,
  widened,
  withListedLevels,
} from "@gbt/booster/internal";
import { type Schema, showOption, singleProcess } from "@gbt/core";
import { type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import { withUnseenMissing } from "@gbt/dmatrix/internal";
import { type Model as AnyModel, Model } from "@gbt/model";
import { type Finding, findingOf } from "../findings.js";
import { meanOf, type Scores } from "../scores.js";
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

/** By the last metric, on the mean over the folds. */
export function beatsStart(own: Scores, start: Scores, higherIsBetter: boolean): boolean {
  const [ours, theirs] = [own, start].map((scores) =>
    meanOf(scores.map((fold) => Object.values(fold).at(-1) as number)),
  );
  return higherIsBetter ? ours > theirs : ours < theirs;
}

export function noBetterThanStart(metric: string, isKept: boolean): Finding {
  return findingOf(
    isKept ? "action" : "remark",
    "NO_BETTER_THAN_START",
    isKept
      ? `No round beat the held-out ${metric} of ${showOption("initModel")}, so that model is kept. To add rounds even so, give ${showOption("rounds")}.`
      : `The held-out ${metric} is no better than that of ${showOption("initModel")}, which would do as well unchanged.`,
  );
}
