import type { Column } from "@gbt/dmatrix";
import type { Blocks } from "../blocks.js";
import { hasLeadingZero, type NumberRules, numberOf, textOf } from "./cells.js";
import { UNREAD } from "./fields.js";
import type { RecordBlock } from "./records.js";

const EXACT_BYTES = 7;
const MANY_DIGITS = /.{8}|[\d.,]e/is;

/** One field of every record. */
export class CsvColumn implements Column {
  readonly name: string;
  readonly #field: number;
  readonly #stride: number;
  readonly #records: Blocks<RecordBlock>;
  readonly #rules: NumberRules;

  constructor(
    name: string,
    field: number,
    stride: number,
    records: Blocks<RecordBlock>,
    rules: NumberRules,
  ) {
    this.name = name;
    this.#field = field;
    this.#stride = stride;
    this.#records = records;
    this.#rules = rules;
  }

  number(row: number): number | undefined {
    const at = this.#records.seek(row) * this.#stride + this.#field;
    const { bytes, bounds, values } = this.#records.block;
    // A float32 holds all the digits of so short a whole number, and is nearer to hand than its text.
    if (Number.isInteger(values[at]) && bounds[at + 1] - bounds[at] <= EXACT_BYTES)
      return values[at];
    return numberOf(bytes, bounds[at], bounds[at + 1] - 1, this.#rules);
  }

  text(row: number): string | null {
    const at = this.#records.seek(row) * this.#stride + this.#field;
    const { bytes, bounds } = this.#records.block;
    return textOf(bytes, bounds[at], bounds[at + 1] - 1);
  }

  floats(first: number, out: Float32Array): boolean {
    const stride = this.#stride;
    for (let i = 0; i < out.length; ) {
      let at = this.#records.seek(first + i) * stride + this.#field;
      for (
        const { values } = this.#records.block;
        i < out.length && at < values.length;
        i++, at += stride
      ) {
        out[i] = values[at];
        if (Math.abs(values[at]) !== UNREAD) continue;
        out[i] = this.number(first + i) ?? UNREAD;
        if (Math.abs(out[i]) === UNREAD) return false;
        const { bytes, bounds } = this.#records.block;
        if (hasLeadingZero(bytes, bounds[at], bounds[at + 1] - 1)) return false;
      }
    }
    return true;
  }

  fewDigits(): boolean {
    for (let row = 0; row < this.#records.rows; ) {
      let at = this.#records.seek(row) * this.#stride + this.#field;
      const { bounds, values, exponents } = this.#records.block;
      for (; at < values.length; row++, at += this.#stride) {
        const short = bounds[at + 1] - bounds[at] <= EXACT_BYTES + 1;
        if (short && !exponents && values[at] !== UNREAD) continue;
        if (MANY_DIGITS.test(this.text(row) ?? "")) return false;
      }
    }
    return true;
  }
}
