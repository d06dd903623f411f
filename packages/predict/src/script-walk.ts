// For a host that will not compile WebAssembly: each row takes the walk of `model.predict`.
import type { Steps } from "@gbt/core/internal";
import { rowSource } from "@gbt/dmatrix/internal";
import type { Output } from "@gbt/model";
import { addLinear, finishOutput, forestOf, repeat } from "@gbt/model/internal";
import { baseMarginsOf, type EncodedRows, type ResultArray } from "./encoded-rows.js";

/** Between pauses, about so many values are read and trees walked. */
const STEP_WORK = 1 << 16;

/** Fills `result`, row-major, from the model's first `trees` trees. */
export function* walkInScript(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
): Steps<void> {
  const { model, rows: data } = encoded;
  const { outputs } = model;
  const forest = forestOf(model);
  const baseMargins = baseMarginsOf(encoded);
  const columns = model.schema.features.length;
  const width = result.length / data.rows;
  const Sums = model.rules.sums === "float32" ? Float32Array : Float64Array;

  let first = 0;
  for (const values of rowSource(data).batches(Math.ceil(STEP_WORK / (columns + trees)))) {
    const count = values.length / columns;
    const valuesOf = (row: number): Float32Array =>
      values.subarray(row * columns, (row + 1) * columns);
    if (output === "leaf") {
      for (let row = 0; row < count; row++)
        result.set(forest.leavesOf(valuesOf(row), trees), (first + row) * width);
    } else {
      const margins = new Sums(count * outputs);
      if (baseMargins)
        margins.set(baseMargins.subarray(first * outputs, (first + count) * outputs));
      else repeat(model.baseMargin, margins);
      for (let row = 0; row < count; row++) {
        addLinear(model, values, row * columns, margins, row * outputs);
        forest.addLeaves(valuesOf(row), trees, margins.subarray(row * outputs));
      }
      result.set(finishOutput(model, output, margins), first * width);
    }
    first += count;
    yield;
  }
}
