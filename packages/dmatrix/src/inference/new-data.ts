// How to read a column of new data, so that it means what its namesake did in training.
import type { Feature, MissingCode, Schema } from "@gbt/core";
import { categoryCode } from "@gbt/model";
import type { RowContext } from "../tables/rows.js";
import type { Column, Table, TextStyle } from "../tables/table.js";
import { canStandFor, chooseNotation, isCalendar } from "./notations.js";
import { withReading } from "./quantities.js";
import { codesLikeTraining, numberReading, withRoleReading } from "./role-readings.js";
import { withMissingCodes, withMissingWords, withTextClasses } from "./views.js";

/** The column as the model's training read it. Counts are no use for a feature of dates or times. */
export function asTrained(column: Column, { notation }: Feature, { durations }: Schema): Column {
  const { stored } = column;
  return stored && durations === "counts" && (stored.notation || !isCalendar(notation))
    ? stored
    : column;
}

export function featureView(
  column: Column,
  { notation }: Feature,
  context: RowContext,
  style: TextStyle,
): Column {
  const trained = notation ?? { kind: "number" };
  if (column.notation) {
    const unread = (row: number): number | undefined =>
      column.text(row) === null ? NaN : undefined;
    return canStandFor(column.notation, trained)
      ? column
      : { name: column.name, text: (row) => column.text(row), number: unread };
  }
  const marks = !style.ownMissingWords;
  const chosen = chooseNotation(withReading(column, { marks }), context, style, trained);
  const fallback = isCalendar(trained) || column.cell ? trained : undefined;
  return withReading(column, { marks, notation: chosen ?? fallback });
}

/** Labels of these classes or else numbers, weights, or base margins. `known` says what its codes were in training. */
export function roleView(
  given: Column,
  table: Table,
  { missing, durations }: Schema,
  known: readonly MissingCode[],
  classes?: Schema["classes"],
): Column {
  const counted = durations === "counts" ? given.stored : undefined;
  const column = withMissingWords(counted ?? given, missing);
  const textual = typeof classes?.[0] === "string";
  const reading = textual
    ? { marks: !table.style.ownMissingWords }
    : numberReading(column, table, table.style);
  const codes = codesLikeTraining(withReading(column, reading), table, missing, known);
  if (!textual) return withRoleReading(column, { ...reading, codes });

  const lookup = { categories: classes as readonly string[], caseless: true };
  const isClass = (text: string): boolean => categoryCode(lookup, text) >= 0;
  const gaps = codes.filter(({ missing, code }) => missing && !isClass(String(code)));
  const view = withMissingCodes(
    withReading(column, reading),
    gaps.map(({ code }) => code),
  );
  return withTextClasses(view, isClass);
}
