// For a host that will not compile WebAssembly: each row takes the walk of `model.predict`.
import { inTurns, type Steps } from "@gbt/core/internal";
import { rowSource } from "@gbt/dmatrix";
import type { Output } from "@gbt/model";
import { forestOf } from "@gbt/model/internal";
import type { EncodedRows, ResultArray } from "../encoded-rows.js";
import { BatchMargins } from "./margins.js";

/** Between pauses, about so many values are read and trees walked. */
const STEP_WORK = 1 << 16;

/** Fills `result`, row-major, from the model's first `trees` trees. */
export function walkInScript(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
  { signal }: { readonly signal?: AbortSignal },
): Promise<void> {
  return inTurns(walkBatches(encoded, output, trees, result), signal);
}

function* walkBatches(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
): Steps<void> {
  const { model, rows: data } = encoded;
  const forest = forestOf(model);
  const columns = data.schema.features.length;
  const width = result.length / data.rows;
  const batchRows = Math.min(data.rows, Math.ceil(STEP_WORK / (columns + trees)));
  const margins = new BatchMargins(encoded, batchRows);

  let first = 0;
  for (const values of rowSource(data).batches(batchRows)) {
    const count = values.length / columns;
    const valuesOf = (row: number): Float32Array =>
      values.subarray(row * columns, (row + 1) * columns);
    if (output === "leaf") {
      for (let row = 0; row < count; row++)
        result.set(forest.leavesOf(valuesOf(row), trees), (first + row) * width);
    } else {
      const sums = margins.start(first, first + count, values);
      for (let row = 0; row < count; row++)
        forest.addLeaves(valuesOf(row), trees, sums.subarray(row * model.outputs));
      result.set(margins.finish(output, sums), first * width);
    }
    first += count;
    yield;
  }
}
