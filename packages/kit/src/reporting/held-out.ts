// The out-of-fold predictions that `fit` keeps for a report.

import { dataOf, matrixOf } from "@gbt/dmatrix";
import { copyRows } from "@gbt/dmatrix/internal";
import type { ReportFacts } from "@gbt/explain/internal/report";
import type { Model } from "@gbt/model";
import type { Predictor } from "@gbt/predict";
import type { FitSummary } from "@gbt/tune";
import { type HeldOutPlan, type HeldOutPredictions, inGroups } from "@gbt/tune/internal";
import { rowsOf } from "./rows.js";
import { findingsAbout, labelNotation, nameOf } from "./source.js";

type Facts = Pick<ReportFacts, "data" | "scored" | "findings" | "checked">;

interface Kept extends Pick<Facts, "findings"> {
  readonly predictions: HeldOutPredictions;
  readonly name: string;
  readonly scored: Pick<NonNullable<Facts["scored"]>, "scores" | "heldOut" | "notation">;
}

const kept = new WeakMap<Model, Kept>();

/** The table itself is not kept. */
export function keepForReport(
  model: Model,
  predictions: HeldOutPredictions,
  { scores, split, folds, findings }: FitSummary,
  { read: { source }, matrix, options }: HeldOutPlan,
): void {
  const table = source?.table;
  kept.set(model, {
    predictions,
    name: split === "valid" ? "the validation set" : nameOf(table),
    findings: findingsAbout(table, findings),
    scored: {
      heldOut: { split, folds },
      notation: labelNotation(table, model.schema, source?.options ?? {}, dataOf(matrix)),
      scores: Object.entries(scores)
        .reverse()
        .map(([metric, own]) => {
          const { higherIsBetter, bestAt } =
            options.metrics?.find(({ name }) => name === metric) ?? {};
          return { metric, higherIsBetter, bestAt, ...own };
        }),
    },
  });
}

export function heldOutFacts(model: Model, predictor: Predictor): Facts | undefined {
  const own = kept.get(model);
  if (!own) return undefined;
  const { predictions, name, findings } = own;
  const { margins, bounds } = predictions;
  const listed = inGroups(predictions.rows, predictions.scored);
  const heldOut = rowsOf(predictions.rows, listed);
  const quiet = { strict: false, onWarning() {} };
  const encoded = predictor.encode(matrixOf(heldOut), { labelled: true, ...quiet });
  const { rows } = encoded;
  return {
    findings,
    checked: true,
    data: { rows, encoded, name },
    scored: {
      ...own.scored,
      rows,
      margins: copyRows(margins, model.outputs, listed),
      bounds: bounds && copyRows(bounds, 2, listed),
    },
  };
}
