// Cells that hold more than one value: free text, a list of tags, or a vector of numbers.
import type { Feature } from "@gbt/core";
import { isBlank, valueSpelled } from "./cells.js";
import { dateText } from "./dates.js";
import { MISSING_MARK, MISSING_WORD } from "./notation.js";

/** Empty if the cell is missing. A vector's missing numbers are NaN. */
export type Content = string | readonly string[] | readonly number[];

function textIn(cell: unknown): string | undefined {
  if (isBlank(cell)) return "";
  if (typeof cell !== "object") return String(cell).trim();
  return cell instanceof Date && !Number.isNaN(+cell) ? dateText(cell) : undefined;
}

/** A vector's number, which may be written as text. Nothing, if it is none. */
export function numberIn(item: unknown): number | undefined {
  const text = typeof item === "string" ? item.trim() : undefined;
  if (isBlank(text ?? item) || (text && (MISSING_WORD.test(text) || MISSING_MARK.test(text))))
    return NaN;
  const value = text ? valueSpelled(text) : item;
  return typeof value === "number" ? Math.fround(value) : undefined;
}

/** Nothing, if the cell is not what the feature holds. */
export function contentIn({ content, length }: Feature, cell: unknown): Content | undefined {
  if (content === "text") return textIn(cell);
  if (isBlank(cell)) return [];
  if (!Array.isArray(cell) && !ArrayBuffer.isView(cell)) return undefined;
  const items = Array.from<unknown, unknown>(cell as unknown[], length ? numberIn : textIn);
  const isOdd = (item: unknown): boolean =>
    item === undefined || item === Infinity || item === -Infinity;
  if (items.some(isOdd) || (length && items.length && items.length !== length)) return undefined;
  return (length ? items : items.filter(Boolean)) as Content;
}

/** For a message. */
export function describeContent({ content, length }: Feature): string {
  return content === "text" ? content : `a list of ${length ? `${length} finite numbers` : "tags"}`;
}
