// A feature's column in its own type: 64-bit numbers and dates, or category codes.
import { counted, type Feature, GbtError, show, showColumn, showOption } from "@gbt/core";
import { type Content, categoryCode } from "@gbt/model";
import { contentIn, describeContent } from "@gbt/model/internal";
import { atCell } from "../inference/cell-counts.js";
import { describeNotation } from "../inference/notations.js";
import { atRow, isKept, type RowContext } from "../tables/rows.js";
import { type Column, cellOf, type Place } from "../tables/table.js";

/**
 * Writes a column's values with the meaning that the feature had in training. NaN is missing, and
 * an unseen category is −1. A numeric feature's column must be a view that reads its notation.
 */
export function readFeature(
  column: Column,
  feature: Feature,
  context: RowContext,
  out: Float64Array,
): void {
  if (feature.empty) out.fill(NaN);
  else if (feature.content)
    readContents(column, feature, context).forEach((text, row) => {
      out[row] = text.length || NaN;
    });
  else if (feature.categories) readCodes(column, feature, context, out);
  else readNumbers(column, feature, context, out);
}

function readContents(
  column: Column,
  feature: Feature,
  { rows, weights, place }: RowContext,
): Content[] {
  return Array.from({ length: rows }, (_, row) => {
    const list = feature.content === "text" ? undefined : column.list?.(row);
    const cell = list === undefined ? cellOf(column, row) : list;
    const content = contentIn(feature, cell) ?? (isKept(weights, row) ? undefined : []);
    if (content !== undefined) return content;
    throw new GbtError(
      "INVALID_FEATURE",
      `${atRow(place, row)}, column ${showColumn(feature.name)} holds ${list ? `a list of ${counted(list.length, "item")}` : show(cell)}, ` +
        `but it must be ${describeContent(feature)}. Correct it, or use null if it is missing.`,
    );
  });
}

/** What derivations need of a feature, beside the `numbers` that `readFeature` gave. */
export function typedColumn(
  column: Column,
  feature: Feature,
  context: RowContext,
  numbers: Float64Array,
): Float64Array | Content[] | undefined {
  if (feature.content) return readContents(column, feature, context);
  return feature.notation?.kind === "date" ? numbers.slice() : undefined;
}

function readCodes(
  column: Column,
  feature: Feature,
  { rows }: RowContext,
  out: Float64Array,
): void {
  for (let row = 0; row < rows; row++) {
    const cell = cellOf(column, row);
    out[row] = cell === null ? NaN : categoryCode(feature, cell);
  }
}

function readNumbers(
  column: Column,
  { notation }: Feature,
  context: RowContext,
  out: Float64Array,
): void {
  const { rows, weights, place } = context;
  for (let row = 0; row < rows; row++) {
    const value = column.number(row);
    const usable = value !== undefined && Math.abs(Math.fround(value)) !== Infinity;
    out[row] = usable ? value : NaN;
    if (usable || !isKept(weights, row)) continue;
    if (value !== undefined) throw infiniteFeature(place, row, column.name, column.text(row));
    throw new GbtError(
      "INVALID_FEATURE",
      `${atCell(column, context, row)}, but it held ${notation ? describeNotation(notation) : "numbers"} in training. ` +
        `Correct it, leave the cell empty, or list the word in ${showOption("missing")}.`,
    );
  }
}

export function infiniteFeature(place: Place, row: number, name: string, value: unknown): GbtError {
  return new GbtError(
    "INVALID_FEATURE",
    `${atRow(place, row)}, column ${showColumn(name)} is ${value}, but features must be finite and within ` +
      "±3.4e38. Replace it with a finite or a missing value.",
  );
}
