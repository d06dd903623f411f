// One field's text or number, from its bytes.
import { MISSING_WORD } from "@gbt/model/internal";
import { isBlank, QUOTE, utf8 } from "../../bytes/bytes.js";

const PLUS = 43;
export const MINUS = 45;
export const POINT = 46;
export const ZERO = 48;
/** Up to this many digits make an exact float64. So do these powers of ten. */
const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;

/** Short ASCII texts are remembered by a hash, since decoding costs more than comparing. */
const SHORT_BYTES = 32;
const REMEMBERED = 1 << 14;
const remembered: string[] = Array(REMEMBERED).fill("");

function decoded(bytes: Uint8Array, start: number, end: number): string {
  if (end - start > SHORT_BYTES) return utf8(bytes, start, end);
  let hash = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at] > 0x7f) return utf8(bytes, start, end);
    hash = Math.imul(hash ^ bytes[at], 0x0100_0193);
  }
  const slot = (hash ^ (hash >>> 15)) & (REMEMBERED - 1);
  let text = remembered[slot];
  let same = text.length === end - start;
  for (let at = start; same && at < end; at++) same = text.charCodeAt(at - start) === bytes[at];
  if (same) return text;
  text = String.fromCharCode.apply(undefined, bytes.subarray(start, end) as unknown as number[]);
  remembered[slot] = text;
  return text;
}

/** A field's text, unquoted and then trimmed; null if nothing is left. */
export function textOf(bytes: Uint8Array, start: number, end: number): string | null {
  const field = decoded(bytes, start, end).trim();
  let first = start;
  while (first < end && isBlank(bytes[first])) first++;
  const quoted = first < end && bytes[first] === QUOTE;
  return (quoted ? field.slice(1, -1).replaceAll('""', '"').trim() : field) || null;
}

/** Whether a field is digits that start with a zero, as a code may be: 007. */
export function hasLeadingZero(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && (isBlank(bytes[at]) || bytes[at] === QUOTE)) at++;
  if (bytes[at] !== ZERO || (bytes[at + 1] - ZERO) >>> 0 > 9) return false;
  return /^0\d+$/.test(textOf(bytes, start, end) ?? "");
}

/** What counts as a plain number in a file. */
export interface NumberRules {
  /** The decimal mark's byte, or −1 if none can be trusted. */
  readonly mark: number;
  isMissing(text: string): boolean;
}

export const USUAL_RULES: NumberRules = {
  mark: POINT,
  isMissing: (text) => MISSING_WORD.test(text),
};

/** A field's number: NaN if it is missing, undefined if it is other text. */
export function numberOf(
  bytes: Uint8Array,
  start: number,
  end: number,
  { mark, isMissing }: NumberRules = USUAL_RULES,
): number | undefined {
  let [at, last] = [start, end];
  while (at < last && isBlank(bytes[at])) at++;
  if (at === last) return NaN;
  if (bytes[at] === QUOTE && bytes[last - 1] === QUOTE) [at, last] = [at + 1, last - 1];
  // Plain short decimals: one exact division of exact integers rounds correctly.
  const negative = bytes[at] === MINUS;
  if (negative || bytes[at] === PLUS) at++;
  let integer = 0;
  let digits = 0;
  let point = -1;
  for (; at < last; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      integer = integer * 10 + digit;
      digits++;
    } else if (bytes[at] === mark && point < 0) point = digits;
    else break;
  }
  if (at === last && digits > 0 && digits <= EXACT_DIGITS) {
    const magnitude = point < 0 ? integer : integer / POWERS_OF_TEN[digits - point];
    return negative ? -magnitude : magnitude;
  }

  const text = textOf(bytes, start, end);
  if (text === null || isMissing(text)) return NaN;
  if (mark !== POINT && text.includes(".")) return undefined;
  const pointed = mark === POINT || mark < 0 ? text : text.replace(",", ".");
  if (DECIMAL.test(pointed)) return Number(pointed);
  if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return undefined;
}
