import { type DMatrix, gatherRows, type TableLike } from "@gbt/dmatrix";
import type { Model, Output, PredictOptions } from "@gbt/model";
import { resolveOutput } from "@gbt/model/internal";
import {
  eachBatch,
  encode,
  type Request,
  type Results,
  type RowsOptions,
  requestOf,
} from "./request.js";
import { predictEncoded } from "./walk.js";

export { predictionNames } from "./names.js";

export interface PredictMatrixOptions extends PredictOptions, RowsOptions {}

function prepare(model: Model, options: PredictMatrixOptions): [Request, Output] {
  const request = requestOf(model, options, { output: {} });
  return [request, resolveOutput(model, request.named.output, request.named.rounds)];
}

/**
 * Predicts every row, exactly as `model.predict` would. The result is row-major, and a class comes
 * as its index in `model.classes`. Named columns are matched by name; extra ones are not read.
 */
export async function predictMatrix(
  model: Model,
  data: DMatrix | TableLike,
  options: PredictMatrixOptions = {},
): Promise<Results> {
  const [request, output] = prepare(model, options);
  return predictEncoded(
    encode(model, await gatherRows(data, request.signal), request),
    output,
    request,
  );
}

/** `predictMatrix` for each batch in turn, such as those of `readBatches`, with one set of warnings for all. */
export function predictBatches<Batch extends DMatrix | TableLike>(
  model: Model,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  options: PredictMatrixOptions = {},
): AsyncIterable<{ batch: Batch; values: Results }> {
  const [request, output] = prepare(model, options);
  return eachBatch(model, batches, request, (batch, own) =>
    predictEncoded(encode(model, batch, own), output, own),
  );
}
