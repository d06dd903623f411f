// Finds the records and fields of RFC 4180 CSV, and reads plain numbers on the way. It is written here,
// not taken from a library, so that a numeric cell goes from bytes to a float32 with no string between.
import { GbtError } from "@gbt/core";
import { counted, show, showOption } from "@gbt/core/internal";
import { CR, isBlank, joined, LF, MAX_RECORD_BYTES, QUOTE } from "../bytes.js";
import { checkUtf8 } from "../encoding.js";
import { MINUS, POWERS_OF_TEN, textOf, ZERO } from "./cells.js";

/** Among a block's values: this cell must be read from its text. */
export const UNREAD = Infinity;
/** This many digits fit in a 32-bit integer. */
const QUICK_DIGITS = 9;
const LARGEST_EXACT = 2 ** 53;
/** A longer number is off by less than this share, which matters only beside a float32's rounding edge. */
const SLACK = 2 ** -46;
/** A scale that no power of ten has: for digits with a leading zero, which may be a code. */
const FROM_TEXT = 1000;
const LOWER_E = 101;
const CASE_BIT = 32;

/** Whole records, and where their fields are. */
export interface RecordBlock {
  readonly bytes: Uint8Array;
  /** One more than the fields, for each record: where each field starts, then one past where the last ends. */
  readonly bounds: Uint32Array;
  /** At the same positions: each field as a float32, NaN if it is empty, or UNREAD. */
  readonly values: Float32Array;
  /** The physical line on which each record starts, from 1. */
  readonly lines: Float64Array;
  /** Whether any of `values` was written with an exponent. */
  readonly exponents: boolean;
}

export interface ScanRules {
  readonly delimiter: number;
  /** The decimal mark's byte, or −1. */
  readonly mark: number;
  readonly fields: number;
  /** The number of the first line that is scanned, and of the last on which a record may start. */
  readonly firstLine: number;
  readonly lastLine: number;
  /** Whether a row of empty fields is a row. */
  readonly keepEmptyRows: boolean;
}

/** Splits a stream into blocks of records. */
export class RecordScanner {
  /** The rows that had nothing but delimiters, and the line of the first. */
  readonly emptyRows = { count: 0, line: 0 };
  readonly #name: string;
  readonly #rules: ScanRules;
  #pending: Uint8Array = new Uint8Array(0);
  #line: number;
  #bounds = new Uint32Array(0);
  #values = new Float32Array(0);
  /** Of the record last scanned. */
  #fields = 0;
  /** Whether this chunk has any field that is not a plain number, and so may not be ASCII. */
  #sawText = false;
  #sawExponent = false;

  constructor(name: string, rules: ScanRules) {
    this.#name = name;
    this.#rules = rules;
    this.#line = rules.firstLine;
  }

  get finished(): boolean {
    return this.#line > this.#rules.lastLine;
  }

  /** The records that this chunk completes. With no chunk, the input has ended. */
  scan(chunk?: Uint8Array): RecordBlock {
    // The line feed added at the end stops every loop, so that none has to check its position.
    const bytes = joined([this.#pending, chunk ?? new Uint8Array(0), Uint8Array.of(LF)]);
    const length = bytes.length - 1;
    const { fields, keepEmptyRows } = this.#rules;
    // Each offset but a record's last stands for at least one byte, and so does each record.
    if (this.#bounds.length < 2 * bytes.length) {
      this.#bounds = new Uint32Array(3 * bytes.length);
      this.#values = new Float32Array(3 * bytes.length);
    }
    const lines: number[] = [];
    const firstLine = this.#line;
    let done = 0;
    this.#sawExponent = false;
    while (done < length && !this.finished) {
      const line = this.#line;
      const first = lines.length * (fields + 1);
      const end = this.#record(bytes, done, first, chunk === undefined);
      if (end < 0) break;
      done = end;
      // With one column, an empty line is a row whose value is missing.
      if (
        fields > 1 &&
        !(keepEmptyRows && this.#fields === fields) &&
        this.#isEmpty(bytes, first)
      ) {
        if (this.#fields > 1 && this.emptyRows.count++ === 0) this.emptyRows.line = line;
        continue;
      }
      if (this.#fields !== fields) {
        checkUtf8(bytes.subarray(0, done), this.#name, firstLine);
        this.#refuse(
          line,
          `there ${this.#fields === 1 ? "is" : "are"} ${counted(this.#fields, "field")}, but the header has ${fields}. ` +
            `Fields are separated by ${show(String.fromCharCode(this.#rules.delimiter))} (${showOption("delimiter")}); quote any ` +
            `value that holds one. If the table ends above this line, give ${showOption("lastLine")}`,
        );
      }
      lines.push(line);
    }

    if (this.#sawText) checkUtf8(bytes.subarray(0, done), this.#name, firstLine);
    this.#sawText = false;
    this.#pending = bytes.subarray(done, length);
    if (this.#pending.length > MAX_RECORD_BYTES) throw recordTooLong(this.#name, this.#line);
    const used = lines.length * (fields + 1);
    return {
      bytes,
      bounds: this.#bounds.slice(0, used),
      values: this.#values.slice(0, used),
      lines: Float64Array.from(lines),
      exponents: this.#sawExponent,
    };
  }

  #isEmpty(bytes: Uint8Array, first: number): boolean {
    const end = first + this.#fields;
    for (let at = first; at < end; at++) if (Number.isFinite(this.#values[at])) return false;
    for (let at = first; at < end; at++)
      if (textOf(bytes, this.#bounds[at], this.#bounds[at + 1] - 1) !== null) return false;
    return true;
  }

  /** Writes one record's bounds and values from `first` on. Returns its end, or −1 if it needs more input. */
  #record(bytes: Uint8Array, start: number, first: number, ended: boolean): number {
    const bounds = this.#bounds;
    const values = this.#values;
    const { delimiter, mark } = this.#rules;
    const length = bytes.length - 1;
    let breaks = 0;
    let next = first;
    let at = start;
    let byte: number;
    for (; ; at++) {
      const opening = at;
      bounds[next] = at;
      // Without a branch, which random signs would defeat: only 0 − 1 has its top bit set.
      const negative = ((bytes[at] ^ MINUS) - 1) >>> 31;
      at += negative;
      byte = bytes[at];
      let digits = -at;
      let value = 0;
      let scale = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
      if (byte === mark) {
        const point = at;
        let part = 0;
        for (
          byte = bytes[++at];
          (byte - ZERO) >>> 0 < 10 && at - point <= QUICK_DIGITS;
          byte = bytes[++at]
        )
          part = (Math.imul(part, 10) + (byte - ZERO)) | 0;
        value = value * POWERS_OF_TEN[at - point - 1] + part;
        for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
        scale = at - point - 1;
        digits--;
      } else if (at > opening + 1 && bytes[opening] === ZERO) scale = FROM_TEXT;
      digits += at;
      // Only short negative exponents are common: 1.5e-05.
      if (
        (byte | CASE_BIT) === LOWER_E &&
        bytes[at + 1] === MINUS &&
        (bytes[at + 2] - ZERO) >>> 0 < 10
      ) {
        let exponent = 0;
        at++;
        for (byte = bytes[++at]; (byte - ZERO) >>> 0 < 10; byte = bytes[++at])
          exponent = Math.min(1000, exponent * 10 + (byte - ZERO));
        scale += exponent;
        this.#sawExponent = true;
      }

      if (byte === delimiter || byte === LF || byte === CR) {
        if (digits > 0 && scale < POWERS_OF_TEN.length) {
          const size = value / POWERS_OF_TEN[scale];
          const sure =
            value < LARGEST_EXACT ||
            (digits < 30 && Math.fround(size * (1 - SLACK)) === Math.fround(size * (1 + SLACK)));
          values[next++] = sure ? size * (1 - 2 * negative) : UNREAD;
        } else values[next++] = at === opening ? NaN : UNREAD;
      } else {
        values[next++] = UNREAD;
        at = opening;
        while (bytes[at] !== delimiter && isBlank(bytes[at])) at++;
        if (bytes[at] === QUOTE) {
          const opened = this.#line + breaks;
          const inside = at;
          do at = bytes.indexOf(QUOTE, at + 1) + 1;
          while (at > 0 && bytes[at] === QUOTE);
          if (at === 0 && !ended) return -1;
          if (at === 0)
            this.#refuse(
              opened,
              "a quote is opened and never closed. Close it, or write a quote inside a value as two",
            );
          for (let i = inside; i < at; i++)
            if (bytes[i] === LF || (bytes[i] === CR && bytes[i + 1] !== LF)) breaks++;
          while (bytes[at] !== delimiter && isBlank(bytes[at])) at++;
          if (bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) {
            const line = this.#line + breaks;
            this.#refuse(
              opened,
              `a quote is opened, but the next one${line === opened ? "" : `, on line ${line},`} does not end ` +
                "a field. Close it before the next delimiter, and write a quote inside a value as two",
            );
          }
        } else {
          for (byte = bytes[at]; byte !== delimiter && byte !== LF && byte !== CR; )
            byte = bytes[++at];
        }
        byte = bytes[at];
        this.#sawText = true;
      }
      if (byte !== delimiter) break;
    }
    // A CR at the end of a chunk may be the first half of a CRLF.
    if (!ended && (at >= length || (at === length - 1 && byte === CR))) return -1;
    bounds[next] = at + 1;
    this.#line += breaks + 1;
    this.#fields = next - first;
    return Math.min(length, at + (byte === CR && bytes[at + 1] === LF ? 2 : 1));
  }

  #refuse(line: number, problem: string): never {
    throw new GbtError("INVALID_FILE", `At ${this.#name}, line ${line}, ${problem}.`);
  }
}

export function recordTooLong(name: string, line: number): GbtError {
  return new GbtError(
    "LIMIT_EXCEEDED",
    `At ${name}, line ${line}, a record is longer than the limit of 16 MiB. Look there for a quote that is never closed.`,
  );
}
