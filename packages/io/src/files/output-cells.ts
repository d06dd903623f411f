// How a table's own cells and names go into a file of results.
import { shortestFloat32 } from "@gbt/core";
import type { Column } from "@gbt/dmatrix";

/** Text that a spreadsheet would run as a formula. A number or a lone sign is harmless. */
const FORMULA = /^\s*(?:[=@]|[+-](?!(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)?$))|^[\t\r]/i;

/** Text as one field: quoted if need be, and behind an apostrophe if it looks like a formula. */
export function csvField(text: string, delimiter = ","): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /["\r\n]|^\s|\s$/.test(inert) || inert.includes(delimiter)
    ? `"${inert.replaceAll('"', '""')}"`
    : inert;
}

/** A column's cells as they are copied to output: as they were written, or with every digit. */
export function writtenCells(column: Column, rows: number): (string | null)[] {
  const single = column.type?.kind === "float" && column.type.bits === 32;
  return Array.from({ length: rows }, (_, row) => {
    if (column.written) return column.written(row);
    const cell = column.cell?.(row);
    if (cell instanceof Date) return cell.toISOString();
    if (single && typeof cell === "number") return String(shortestFloat32(cell));
    return typeof cell === "string" ? cell : column.text(row);
  });
}

/** Results keep their names, so a kept column that has one of them is written as input_NAME. */
export function keptNames(keep: readonly string[], results: readonly string[]): string[] {
  const taken = new Set([...keep, ...results]);
  return keep.map((own) => {
    let name = own;
    if (results.includes(own)) while (taken.has(name)) name = `input_${name}`;
    taken.add(name);
    return name;
  });
}
