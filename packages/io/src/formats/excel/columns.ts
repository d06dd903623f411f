// A sheet's cells each have a type of their own, so a column has one only where they agree.

import { GbtError, showColumn, showOption } from "@gbt/core";
import { type Column, type ColumnType, columnTypes, type Table } from "@gbt/dmatrix";
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import type { SheetCell } from "./sheet.js";

/** Of counts of milliseconds. */
const TYPES = {
  date: columnTypes.declared({ kind: "date" }, columnTypes.date(Number)),
  time: columnTypes.time(3),
  duration: columnTypes.duration(3),
};

const millisecondsOf = (cell: SheetCell): number | null =>
  typeof cell === "object" && cell && "milliseconds" in cell ? cell.milliseconds : null;

/** For a column of several types. Dates are Dates, and times are text that reads as the same hours. */
function plainOf(cell: SheetCell): number | boolean | string | Date | null {
  if (typeof cell !== "object" || cell === null) return cell;
  if (!("milliseconds" in cell)) return null;
  if (cell.kind === "date") return new Date(cell.milliseconds);
  const column = TYPES[cell.kind]("", () => cell.milliseconds, String);
  return column.written?.(0) ?? column.text(0);
}

/** As a CSV file would have it, for finding the header and the totals. */
export function textOf(cell: SheetCell): string {
  if (typeof cell === "object" && cell?.kind === "date")
    return TYPES.date("", () => cell.milliseconds, String).text(0) ?? "";
  return String(plainOf(cell) ?? "");
}

export function columnOf(name: string, cells: readonly SheetCell[], place: Table["place"]): Column {
  const kinds = new Set(cells.map((cell) => (typeof cell === "object" ? cell?.kind : "plain")));
  kinds.delete(undefined);
  kinds.delete("error");
  if (kinds.has("uncalculated")) return columnTypes.plain(name, (row) => calculated(row), place);
  if (kinds.size === 0 || kinds.has("plain") || (kinds.has("date") && kinds.size > 1))
    return columnTypes.plain(name, (row) => plainOf(cells[row]), place);

  const counts = cells.map(millisecondsOf);
  const allIn = (unit: number): boolean => counts.every((count) => (count ?? 0) % unit === 0);
  const digits = allIn(1000) ? 0 : 3;
  const inUnit = (type: ColumnType): Column =>
    type(name, (row) => (counts[row] === null ? null : counts[row] / (digits ? 1 : 1000)), place);
  if (kinds.has("duration")) return { ...inUnit(columnTypes.duration(digits)), stored: undefined };
  if (kinds.has("time")) return inUnit(columnTypes.time(digits));
  return allIn(DAY_MILLISECONDS)
    ? TYPES.date(name, (row) => counts[row], place)
    : inUnit(columnTypes.timestamp(digits, false));

  function calculated(row: number): unknown {
    const cell = cells[row];
    if (typeof cell !== "object" || cell?.kind !== "uncalculated") return plainOf(cell);
    throw new GbtError(
      "INVALID_FEATURE",
      `At ${place(row)}, column ${showColumn(name)} holds a formula that was never calculated. ` +
        `Open the workbook in a spreadsheet and save it, or leave the column out with ${showOption("ignore")}.`,
    );
  }
}
