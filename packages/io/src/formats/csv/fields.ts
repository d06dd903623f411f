// Finds the fields of an RFC 4180 record, and reads plain numbers on the way. It is written here, not
// taken from a library, so that a numeric cell goes from bytes to a float32 with no string between.
import { CR, isBlank, LF, QUOTE } from "../../bytes/bytes.js";
import { MINUS, POWERS_OF_TEN, textOf, ZERO } from "./cells.js";

/** In place of a record's end: it needs more input, or its quotes are wrong. */
export const UNFINISHED = -1;
export const MISQUOTED = -2;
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

export class FieldScanner {
  /** Where each field starts, then one past where the last ends. */
  bounds = new Uint32Array(0);
  /** At the same positions: each field as a float32, NaN if it is empty, or UNREAD. */
  values = new Float32Array(0);
  /** The line on which the next record starts. */
  line: number;
  /** The fields of the record last scanned. */
  count = 0;
  /** Whether any field was not a plain number, and so may not be ASCII; and whether any had an exponent. */
  sawText = false;
  sawExponent = false;
  /** What was wrong with the last record that was MISQUOTED. */
  fault = { line: 0, problem: "" };
  readonly #delimiter: number;
  readonly #mark: number;

  /** `mark` is the decimal mark's byte, or −1. */
  constructor(delimiter: number, mark: number, firstLine: number) {
    this.#delimiter = delimiter;
    this.#mark = mark;
    this.line = firstLine;
  }

  /** Makes room for this many bounds and values, and keeps the first `used`. */
  reserve(length: number, used = 0): void {
    if (this.bounds.length >= length) return;
    const { bounds, values } = this;
    this.bounds = new Uint32Array(Math.ceil(1.5 * length));
    this.values = new Float32Array(this.bounds.length);
    this.bounds.set(bounds.subarray(0, used));
    this.values.set(values.subarray(0, used));
  }

  textAt(bytes: Uint8Array, at: number): string | null {
    return textOf(bytes, this.bounds[at], this.bounds[at + 1] - 1);
  }

  /**
   * Writes one record's bounds and values from `first` on. Returns its end, or UNFINISHED or MISQUOTED.
   * `bytes` must end in an added line feed, which stops every loop, so that none has to check its position.
   */
  scan(bytes: Uint8Array, start: number, first: number, ended: boolean): number {
    const bounds = this.bounds;
    const values = this.values;
    const delimiter = this.#delimiter;
    const mark = this.#mark;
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
        this.sawExponent = true;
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
          const opened = this.line + breaks;
          const inside = at;
          do at = bytes.indexOf(QUOTE, at + 1) + 1;
          while (at > 0 && bytes[at] === QUOTE);
          if (at === 0 && !ended) return UNFINISHED;
          if (at === 0)
            return this.#misquoted(
              opened,
              "a quote is opened and never closed. Close it, or write a quote inside a value as two",
            );
          for (let i = inside; i < at; i++)
            if (bytes[i] === LF || (bytes[i] === CR && bytes[i + 1] !== LF)) breaks++;
          while (bytes[at] !== delimiter && isBlank(bytes[at])) at++;
          if (bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) {
            const line = this.line + breaks;
            return this.#misquoted(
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
        this.sawText = true;
      }
      if (byte !== delimiter) break;
    }
    // A CR at the end of a chunk may be the first half of a CRLF.
    if (!ended && (at >= length || (at === length - 1 && byte === CR))) return UNFINISHED;
    bounds[next] = at + 1;
    this.line += breaks + 1;
    this.count = next - first;
    return Math.min(length, at + (byte === CR && bytes[at + 1] === LF ? 2 : 1));
  }

  #misquoted(line: number, problem: string): number {
    this.fault = { line, problem };
    return MISQUOTED;
  }
}
