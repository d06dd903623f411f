import type { WarningHandler } from "@gbt/core";
import { remark, showColumn } from "@gbt/core/internal";
import { isKept, type RowContext } from "../matrices/matrix-data.js";
import type { Column } from "../tables/table.js";

/** Sizes are judged on this many rows, and distinct values counted on that many. */
const GLANCED_ROWS = 256;
const COUNTED_ROWS = 65_536;
const LARGEST_EXACT = 1 << 24;
const SMALLEST_NORMAL = 1.2e-38;
/** Values within this share of their size of one another have only a few thousand float32 among them. */
const NARROW = 1 / 2048;
const MOST_LOST = 0.2;

/** Warns if rounding to float32 merges many of a column's values. */
export function warnOfLostPrecision(
  column: Column,
  context: RowContext,
  warn: WarningHandler,
): void {
  const glanced = valuesOf(column, context, GLANCED_ROWS);
  const [least, most] = [Math.min(...glanced), Math.max(...glanced)];
  const size = Math.max(most, -least);
  if (!(size > LARGEST_EXACT || size < SMALLEST_NORMAL || most - least < NARROW * size)) return;

  const exact = valuesOf(column, context, COUNTED_ROWS);
  const [before, after] = [exact, exact.map(Math.fround)].map((values) => new Set(values).size);
  if (after >= (1 - MOST_LOST) * before) return;
  const remedy =
    size < SMALLEST_NORMAL
      ? "Rescale it: multiply it by a power of ten that brings it near 1"
      : column.notation?.kind === "date"
        ? "Rescale it: give the time since a recent origin as a number"
        : `Rescale it: subtract an origin such as ${least}`;
  remark(
    warn,
    "PRECISION",
    `Column ${showColumn(column.name)} loses precision, because features are float32: ${before} of its ` +
      `distinct values become ${after}. ${remedy}.`,
  );
}

/** The first so many that are present, or those in the first rows if they are few. */
function valuesOf(column: Column, { rows, weights }: RowContext, most: number): number[] {
  const values: number[] = [];
  for (let row = 0; row < Math.min(rows, 4 * most) && values.length < most; row++) {
    const value = column.number(row) ?? NaN;
    if (isKept(weights, row) && !Number.isNaN(value)) values.push(value);
  }
  return values;
}
