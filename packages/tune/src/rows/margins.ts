// A model's margins, for rows that its schema has encoded.
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { Predictor, type PredictorOptions } from "@gbt/predict";
import type { Margins } from "../learner.js";

export type Placement = Pick<PredictorOptions, "threads" | "signal">;

export function marginsOf(
  model: Model,
  rows: MatrixData,
  { threads, signal }: Placement,
  rounds?: number,
): Promise<Margins> {
  return new Predictor(model, { threads, signal, rounds }).predict(rows, "margin");
}

/** The rows with those for their base margins, so that whatever is trained on them adds to the model. */
export async function withMarginsOf(
  model: Model,
  rows: MatrixData,
  placement: Placement,
  rounds?: number,
): Promise<MatrixData> {
  const margins = await marginsOf(model, rows, placement, rounds);
  return margins instanceof Float64Array
    ? { ...rows, baseMargins: Float32Array.from(margins), exactBaseMargins: margins }
    : { ...rows, baseMargins: margins, exactBaseMargins: undefined };
}
