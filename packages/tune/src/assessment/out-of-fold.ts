// The out-of-fold predictions that `fit` keeps for a report.
import type { Metric } from "@gbt/core";
import { type DMatrix, dataOf, matrixOf, type Table, type TableOptions } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { FitSummary } from "../fit/summary.js";
import type { HeldOutPredictions } from "../held-out/predictions.js";
import {
  type Assessment,
  labelNotation,
  type PredictedRows,
  predictedAmong,
} from "./assessment.js";

export interface OutOfFoldAssessment extends Pick<FitSummary, "findings"> {
  readonly encoded: EncodedRows;
  readonly scored: Assessment & { readonly heldOut: Pick<FitSummary, "split" | "folds"> };
  /** Of the table that the model was fitted to. */
  readonly source?: string;
}

interface Kept extends Pick<OutOfFoldAssessment, "findings" | "source"> {
  readonly predictions: HeldOutPredictions;
  readonly scored: Omit<OutOfFoldAssessment["scored"], keyof PredictedRows>;
}

/** What the model was fitted to, and scored by. */
interface FitInputs {
  readonly matrix: DMatrix;
  readonly source?: { readonly table: Table; readonly options: TableOptions };
  readonly metrics?: readonly Metric[];
}

const kept = new WeakMap<Model, Kept>();

/** The table itself is not kept. */
export function keepForReport(
  model: Model,
  predictions: HeldOutPredictions,
  { scores, split, folds, findings }: FitSummary,
  { matrix, source, metrics }: FitInputs,
): void {
  kept.set(model, {
    predictions,
    findings,
    source: source?.table.source,
    scored: {
      heldOut: { split, folds },
      notation: labelNotation(source?.table, model.schema, source?.options ?? {}, dataOf(matrix)),
      scores: Object.entries(scores)
        .reverse()
        .map(([metric, own]) => {
          const { higherIsBetter, bestAt } = metrics?.find(({ name }) => name === metric) ?? {};
          return { metric, higherIsBetter, bestAt, ...own };
        }),
    },
  });
}

export function assessOutOfFold(predictor: Predictor): OutOfFoldAssessment | undefined {
  const own = kept.get(predictor.model);
  if (!own) return undefined;
  const { predictions, findings, source } = own;
  const predicted = predictedAmong(predictions, predictions.scored);
  const encoded = predictor.encode(matrixOf(predicted.rows), {
    labelled: true,
    strict: false,
    onWarning() {},
  });
  return { encoded, findings, source, scored: { ...own.scored, ...predicted, rows: encoded.rows } };
}
