// What comes before and after the trees, whichever walk takes the rows through them.
import type { Interval, Model, Output } from "@gbt/model";
import { addLinear, finishOutput, repeatRow, withBounds } from "@gbt/model/internal";
import { baseMarginsOf, type EncodedRows, type ResultArray } from "../encoded-rows.js";

/** The margins of one batch at a time, row-major, in the precision of the model's sums. */
export class BatchMargins {
  readonly #model: Model;
  readonly #columns: number;
  readonly #baseMargins?: ResultArray;
  readonly #buffer: ResultArray;

  constructor(encoded: EncodedRows, mostRows: number) {
    const { rules, outputs } = encoded.model;
    this.#model = encoded.model;
    this.#columns = encoded.rows.schema.features.length;
    this.#baseMargins = baseMarginsOf(encoded);
    this.#buffer = new (rules.sums === "float32" ? Float32Array : Float64Array)(mostRows * outputs);
  }

  /** The base margins of the rows from `first` to `end`, plus any linear term of their dense `values`. */
  start(first: number, end: number, values: Float32Array): ResultArray {
    const model = this.#model;
    const { outputs } = model;
    const margins = this.#buffer.subarray(0, (end - first) * outputs);
    if (this.#baseMargins) margins.set(this.#baseMargins.subarray(first * outputs, end * outputs));
    else repeatRow(model.baseMargin, margins);
    for (let row = 0; model.linear && row < end - first; row++)
      addLinear(model, values, row * this.#columns, margins, row * outputs);
    return margins;
  }

  /** The output for the margins that a walk has ended with. It is valid until the next batch starts. */
  finish(output: Exclude<Output, "leaf">, sums: ResultArray): ResultArray {
    const margins = this.#buffer.subarray(0, sums.length);
    margins.set(sums);
    return finishOutput(this.#model, output, margins);
  }
}

/** Fills `result` with each row's prediction and its bounds. */
export function fillIntervals(
  interval: Interval,
  values: ResultArray,
  logSpreads: ResultArray,
  result: ResultArray,
): void {
  for (let row = 0; row < values.length; row++)
    result.set(withBounds(interval, values[row], logSpreads[row]), 3 * row);
}
