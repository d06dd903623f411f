import type { Feature, Notation } from "@gbt/core";
import type { Cell } from "@gbt/model";
import { isDeclaredMissing, valueSpelled } from "@gbt/model/internal";
import type { RowContext } from "../matrices/matrix-data.js";
import { type Column, cellOf, type Table, type TextStyle } from "../tables/table.js";
import { canStandFor, chooseNotation, isCalendar, withNotation } from "./notations.js";

/** A feature's column, with the declared words and numbers read as missing. */
export function withMissing(column: Column, words: readonly string[] | undefined): Column {
  if (!words?.length) return column;
  const declared = (row: number): boolean => {
    const number = column.number(row);
    return isDeclaredMissing(
      words,
      number === undefined || Number.isNaN(number) ? (column.text(row) ?? undefined) : number,
    );
  };
  return {
    name: column.name,
    number: (row) => (declared(row) ? NaN : column.number(row)),
    text: (row) => (declared(row) ? null : column.text(row)),
    ...(column.cell && { cell: (row) => (declared(row) ? null : cellOf(column, row)) }),
    notation: column.notation,
  };
}

/** A column of labels, weights or base margins. There a number is always a value, as in XGBoost. */
export function withMissingWords(column: Column, words: readonly string[] | undefined): Column {
  return withMissing(
    column,
    words?.filter((word) => typeof valueSpelled(word) !== "number"),
  );
}

/** A column of labels in which some text names a class even if it reads as a number or as "NA". */
export function withTextClasses(column: Column, isClass: (text: string) => boolean): Column {
  return {
    name: column.name,
    number(row) {
      const text = column.text(row);
      return text !== null && isClass(text) ? undefined : column.number(row);
    },
    text: (row) => column.text(row),
  };
}

/** A numeric column with its usable numbers replaced. */
export function withRecoding(column: Column, recode: (value: number) => number): Column {
  return {
    name: column.name,
    number(row) {
      const value = column.number(row);
      return Number.isFinite(Math.fround(value ?? NaN)) ? recode(value as number) : value;
    },
    text: (row) => column.text(row),
  };
}

/** The notation of a file's column of labels, weights or base margins, unless it has plain numbers.
 * Booleans that are spelled in just two ways stay text, unless `asBooleans`, so that classes keep their spelling. */
export function readingOf(
  column: Column,
  context: RowContext,
  style: TextStyle,
  asBooleans = false,
): Notation | undefined {
  const { rows } = context;
  const plain = column.cell || column.floats?.(0, new Float32Array(rows));
  const notation = plain ? undefined : chooseNotation(column, context, style);
  if (notation?.kind !== "boolean" || asBooleans) return notation;
  const spellings = new Set<string | null>();
  for (let row = 0; row < rows; row++)
    if (!Number.isNaN(column.number(row))) spellings.add(column.text(row));
  return spellings.size > 2 ? notation : undefined;
}

export function withReading(column: Column, reading: Notation | undefined): Column {
  const view = withNotation(column, reading);
  if (reading?.kind !== "boolean") return view;
  return {
    ...view,
    cell: (row): Cell => [false, true][view.number(row) as number] ?? column.text(row),
  };
}

/** Such a column, in whatever notation it has. */
export function withOwnNotation(
  column: Column,
  { rows, place, style }: Table,
  asBooleans = false,
): Column {
  return withReading(column, readingOf(column, { rows, place }, style, asBooleans));
}

/** A numeric feature's column in new data, read so that its numbers mean what they did in training. */
export function withTrainedNotation(
  column: Column,
  { notation: trained = { kind: "number" } }: Feature,
  context: RowContext,
  style: TextStyle,
): Column {
  if (column.notation) {
    const unread = (row: number): number | undefined =>
      column.text(row) === null ? NaN : undefined;
    return canStandFor(column.notation, trained)
      ? column
      : { name: column.name, text: (row) => column.text(row), number: unread };
  }
  const chosen = chooseNotation(column, context, style, trained);
  return withNotation(column, chosen ?? (isCalendar(trained) || column.cell ? trained : undefined));
}
