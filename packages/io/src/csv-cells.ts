import { isBlank, QUOTE } from "./csv-records.js";

const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Up to this many digits make an exact float64, and so does ten to that power. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;
/** What stands for a missing number. In a column of text, these are ordinary categories. */
const MISSING = /^(na|n\/a|nan|null|#n\/a)$/i;

/** A field's text, unquoted and then trimmed; null if nothing is left. */
export function textOf(bytes: Buffer, start: number, end: number): string | null {
  const field = bytes.toString("utf8", start, end).trim();
  let first = start;
  while (first < end && isBlank(bytes[first])) first++;
  const quoted = first < end && bytes[first] === QUOTE;
  return (quoted ? field.slice(1, -1).replaceAll('""', '"').trim() : field) || null;
}

/** A field's number: NaN if it is missing, undefined if it is other text. */
export function numberOf(bytes: Buffer, start: number, end: number): number | undefined {
  if (start === end) return NaN;
  // Plain short decimals: one exact division of exact integers rounds correctly.
  const negative = bytes[start] === MINUS;
  let at = negative || bytes[start] === PLUS ? start + 1 : start;
  let integer = 0;
  let digits = 0;
  let point = -1;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      integer = integer * 10 + digit;
      digits++;
    } else if (bytes[at] === POINT && point < 0) point = digits;
    else break;
  }
  if (at === end && digits > 0 && digits <= EXACT_DIGITS) {
    const magnitude = point < 0 ? integer : integer / POWERS_OF_TEN[digits - point];
    return negative ? -magnitude : magnitude;
  }

  const text = textOf(bytes, start, end);
  if (text === null || MISSING.test(text)) return NaN;
  if (DECIMAL.test(text)) return Number(text);
  if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return undefined;
}
