import { type DMatrix, gatherRows, type TableLike } from "@gbt/dmatrix";
import { type Model, type Output, outputWidth, type PredictOptions } from "@gbt/model";
import type { ResultArray } from "./encoded-rows.js";
import { Predictor, type PredictorOptions } from "./predictor.js";

/** The options of `predictMatrix` and `predictBatches`. */
export interface PredictMatrixOptions extends PredictOptions, PredictorOptions {}

/** Refuses bad options before any row is read. */
function prepare(model: Model, options: PredictMatrixOptions): [Predictor, Output] {
  const predictor = new Predictor(model, options, { output: {} });
  const { output = model.defaultOutput, rounds }: PredictOptions = predictor.options;
  outputWidth(model, { output, rounds });
  return [predictor, output];
}

/**
 * Predicts every row, exactly as `model.predict` would. The result is row-major, and a class comes
 * as its index in `model.classes`. Named columns are matched by name; extra ones are not read.
 */
export async function predictMatrix(
  model: Model,
  data: DMatrix | TableLike,
  options: PredictMatrixOptions = {},
): Promise<ResultArray> {
  const [predictor, output] = prepare(model, options);
  return predictor.predict(predictor.encode(await gatherRows(data, predictor.signal)), output);
}

/** `predictMatrix` for each batch in turn, such as those of `readBatches`, with one set of warnings for all. */
export function predictBatches<Batch extends DMatrix | TableLike>(
  model: Model,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  options: PredictMatrixOptions = {},
): AsyncIterable<{ batch: Batch; values: ResultArray }> {
  const [predictor, output] = prepare(model, options);
  return predictor.batches(batches, (batch, own) => own.predict(own.encode(batch), output));
}
