// Columns whose cells are lists: of tags, or of so many numbers each.
import { type Feature, GbtError, LIMITS, showColumn, showOption } from "@gbt/core";
import { numberIn } from "@gbt/model/internal";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";

/** By its first cell that is not missing. */
export function holdsLists(column: Column, { rows }: Pick<RowContext, "rows">): boolean {
  for (let row = 0; column.list && row < rows; row++) {
    const list = column.list(row);
    if (list !== null) return list !== undefined;
  }
  return false;
}

/** Lists are vectors if they hold a fraction, or hold whole numbers that are not text and are all equally long. Others are tags, such as words or ids. */
export function listFeature(column: Column, { rows, weights }: RowContext): Feature {
  const { name } = column;
  const lengths = new Set<number>();
  let [areNumbers, hasFraction, hasText] = [true, false, false];
  for (let row = 0; row < rows; row++) {
    const list = isKept(weights, row) ? column.list?.(row) : undefined;
    if (!list?.length) continue;
    lengths.add(list.length);
    for (let at = 0; at < list.length && areNumbers; at++) {
      const item = list[at];
      const value = typeof item === "number" ? item : numberIn(item);
      areNumbers = value !== undefined;
      hasFraction ||= Math.abs((value as number) % 1) > 0;
      hasText ||= typeof item === "string" && !Number.isNaN(value);
    }
  }
  if (!areNumbers || !(hasFraction || (lengths.size === 1 && !hasText)))
    return { name, content: "tags" };
  const [length] = lengths;
  if (length <= LIMITS.vectorLength) return { name, content: "vector", length };
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `Column ${showColumn(name)} has vectors of ${length} numbers, but the limit is ${LIMITS.vectorLength}. Shorten them, or leave it out with ${showOption("ignore")}.`,
  );
}
