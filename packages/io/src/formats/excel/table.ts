import {
  counted,
  GbtError,
  remark,
  show,
  showColumns,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { Table } from "@gbt/dmatrix";
import { allBytes } from "../../bytes/bytes.js";
import { explainDamage } from "../../bytes/damage.js";
import type { Opened } from "../../sources/source.js";
import { findFooter, MOST_NOTES, reportFooter } from "../csv/footer.js";
import { findHeader, reportTitles } from "../csv/header.js";
import { checkedNames } from "../csv/layout.js";
import { SAMPLED_RECORDS, type SampledRecord } from "../csv/sample.js";
import { skipsUnits } from "../csv/units.js";
import { type FormatOptions, rememberedBy, withRemembered } from "../options.js";
import { columnOf, textOf } from "./columns.js";
import { readSheet, type Sheet } from "./sheet.js";

/** A sheet's one table. Its header, titles, totals and notes are found as a CSV file's are. */
export async function* excelTables(
  { name: file, chunks }: Opened,
  options: FormatOptions,
  warn: WarningHandler,
): AsyncGenerator<Table> {
  const sheet = await readSheet(await allBytes(chunks), file, options.sheet).catch((error) =>
    explainDamage(error, file, "an Excel workbook", options.signal),
  );
  options.signal?.throwIfAborted();
  const name = `${file}, sheet ${show(sheet.name)}`;
  const { keepTotals, keepUnits, keepEmptyRows, ...naming } = withRemembered(options);
  const { lastLine } = options;
  const filled = filledLines(sheet, options.headerLine || 1, lastLine);
  if (filled.length === 0) {
    throw new GbtError(
      "INVALID_FILE",
      `${name} has nothing between ${showOption("headerLine")} and ${showOption("lastLine")}. Correct them.`,
    );
  }
  const fieldsIn = (lines: readonly number[]): number[] =>
    [...sheet.rows[0].keys()].filter((field) =>
      lines.some((line) => sheet.rows[line - 1][field] !== null),
    );
  const recordsOf = (lines: readonly number[], fields: readonly number[]): SampledRecord[] =>
    lines.map((line) => ({
      cells: fields.map((field) => textOf(sheet.rows[line - 1][field])),
      line,
      lastLine: line,
      startsQuoted: false,
    }));

  const start = recordsOf(filled.slice(0, SAMPLED_RECORDS), fieldsIn(filled));
  const index = findHeader(start, name, options.headerLine ?? lackingHeader(start, options));
  const header: number | undefined = filled[index];
  if (index > 0) reportTitles(header, name, warn);
  let lines = filled.slice(index + 1);
  let fields = fieldsIn(filled.slice(Math.max(0, index)));
  const units =
    index >= 0 &&
    !keepUnits &&
    skipsUnits(start.slice(index + 1), name, withRemembered(options), warn) &&
    lines.shift();
  const head = {
    rows: recordsOf(lines.slice(0, SAMPLED_RECORDS), fields),
    complete: lines.length <= SAMPLED_RECORDS,
    width: fields.length,
  };
  const end = recordsOf(lines.slice(-2 * MOST_NOTES), fields);
  const footer = lastLine === undefined ? findFooter(head, end, keepTotals) : undefined;
  if (footer) {
    lines = lines.slice(0, -footer.records.length);
    fields = fieldsIn([header ?? [], lines].flat());
    reportFooter(footer, name, warn);
  }
  const written = fields.map((field, position) =>
    header ? textOf(sheet.rows[header - 1][field]) : `f${position}`,
  );
  const names = checkedNames(written, name, header, naming, warn);

  const first = header ? (units || header) + 1 : lines[0];
  const span = lines.length && (lines.at(-1) as number) - first + 1;
  // With one column, an empty row is a missing value.
  if (keepEmptyRows || fields.length === 1)
    lines = Array.from({ length: span }, (_, row) => first + row);
  else if (span > lines.length)
    remark(
      warn,
      "SKIPPED_ROWS",
      `${name}: skipped ${counted(span - lines.length, "empty row")}. To keep them, give ${showOption("keepEmptyRows")}.`,
    );
  const place = (row: number): string => `${name}, row ${lines[row]}`;
  const withErrors: string[] = [];
  const columns = names.flatMap((column, position) => {
    if (column === null) return [];
    const cells = lines.map((line) => sheet.rows[line - 1][fields[position]]);
    if (cells.some((cell) => typeof cell === "object" && cell?.kind === "error"))
      withErrors.push(column);
    return [columnOf(column, cells, place)];
  });
  if (withErrors.length > 0)
    remark(
      warn,
      "MISSING_VALUES",
      `${name}: the errors, such as #N/A, in ${showColumns(withErrors)} are read as missing.`,
    );
  yield new Table(columns, lines.length, place, file);
}

/** The numbers, from 1, of the rows that hold anything. */
function filledLines({ rows }: Sheet, first: number, last = Infinity): number[] {
  const lines: number[] = [];
  for (let line = first; line <= Math.min(last, rows.length); line++)
    if (rows[line - 1].some((cell) => cell !== null)) lines.push(line);
  return lines;
}

/** Where a model's training file had no header, neither has a sheet that does not name its columns. */
function lackingHeader(records: readonly SampledRecord[], options: FormatOptions): 0 | undefined {
  const named = records.some(({ cells }) => cells.includes("f0") || cells.includes("f1"));
  return rememberedBy(options).headerLine === 0 && !named ? 0 : undefined;
}
