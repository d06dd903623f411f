// Reads text as a number, by a notation. Tables and single rows share these rules.
import type { Notation } from "@gbt/core";
import { daysOf, durationOf, hoursOf } from "./dates.js";

/** What stands for a missing number. In a column of text, these are ordinary categories. */
export const MISSING_WORD = /^(na|n\/a|nan|null|#n\/a)$/i;
/** What people and programs also write for one. These can be classes or categories in their own right. */
export const MISSING_MARK = /^([?.–—]|--?|none|nat|<na>|n\.a\.|\\n|#[a-z/0]+[!?])$/i;

const CURRENCY = "[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CHF|JPY";
const QUANTITY = new RegExp(
  `^([-+(]?)(?:(${CURRENCY})\\s?([-+(]?))?([\\d.,'’\\s]*[\\d.,])(?:[eE]([-+]?\\d+))?\\s?(%|${CURRENCY})?(\\)?)$`,
  "u",
);
/** With a point as the decimal mark. Groups are of three digits, or as in India of two and then three. */
const DIGITS = /^(\d*|[1-9]\d{0,2}([,'’\s])(\d{3}\2)*\d{3}|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?$/;

/** A number with its percent or currency sign, if it has one. Brackets make it negative, as in accounts. */
export function quantityOf(
  text: string,
  decimal: Notation["decimal"],
): { value: number; unit?: string } | undefined {
  const [, first, before, second = "", written, exponent = 0, after, close] =
    QUANTITY.exec(text.replace("−", "-")) ?? [];
  if (!written || (before && after) || (first && second)) return undefined;
  const sign = first + second;
  const digits =
    decimal === "," ? written.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : written;
  if (!DIGITS.test(digits) || digits === "." || (sign === "(") !== (close === ")"))
    return undefined;
  const value = Number(`${digits.replace(/[^\d.]/g, "")}e${+exponent - (after === "%" ? 2 : 0)}`);
  return { value: sign === "-" || sign === "(" ? -value : value, unit: before ?? after };
}

/**
 * The number that a trimmed text means in a column of this notation, or nothing if it is not written so.
 * A date is in days since 1970 began in UTC, a time or a duration in hours, and a boolean 0 or 1.
 */
export function readNotation(
  { kind, decimal, unit, order }: Notation,
  text: string,
): number | undefined {
  if (kind === "date") return daysOf(text, order);
  if (kind === "time") return hoursOf(text) ?? durationOf(text);
  if (kind === "boolean")
    return /^(true|1)$/i.test(text) ? 1 : /^(false|0)$/i.test(text) ? 0 : undefined;
  const measured = unit && unit !== "%" && text.endsWith(unit);
  const found = quantityOf(measured ? text.slice(0, -unit.length).trim() : text, decimal);
  // Among percentages, a bare 12 could mean 12% or 1200%.
  const fits = found?.unit ? found.unit === unit : unit !== "%" || found?.value === 0;
  return fits ? found?.value : undefined;
}
