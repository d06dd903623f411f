// Works out from a file's start how it is laid out, and says whatever is not plain CSV.
import { GbtError, type WarningHandler } from "@gbt/core";
import { counted, remark, show, showColumn, showOption } from "@gbt/core/internal";
import { checkColumnCount, type TextStyle } from "@gbt/dmatrix/internal";
import { quantityOf } from "@gbt/model/internal";
import type { CsvOptions } from "../options.js";
import { POINT } from "./cells.js";
import { findHeader } from "./header.js";
import { type SampledRecord, sampleRecords, usualWidth } from "./sample.js";

/** By preference, where they split the records equally well: a comma is the likeliest to be in a value. */
const DELIMITERS = ["\t", ";", "|", ","];
const COMMA = 44;
/** What pandas calls an index that it has written and read back. */
const UNNAMED = /^(Unnamed: \d+)?$/;

export interface Layout {
  readonly delimiter: string;
  /** For each field of a row; null for one that is left out. */
  readonly names: readonly (string | null)[];
  /** The line after the header. */
  readonly firstLine: number;
  /** The byte that is the decimal mark in plain numbers, or −1. */
  readonly mark: number;
  readonly style: TextStyle;
}

/** Undefined if `text`, the start of the file, holds no whole record. */
export function findLayout(
  text: string,
  complete: boolean,
  name: string,
  options: CsvOptions,
  warn: WarningHandler,
): Layout | undefined {
  // Excel may name the delimiter on a line of its own.
  const stated = /^"?sep=([^\w"\r\n])"?[\r\n]/.exec(text)?.[1];
  const fromLine = options.headerLine || (stated ? 2 : 1);
  const given = options.delimiter ?? stated;
  const tried = (given ? [given] : DELIMITERS).map((delimiter) => {
    const records = sampleRecords(text, delimiter, complete, fromLine);
    const { width, count } = usualWidth(records);
    // One line of a title must not decide, nor should rows that split where the header does not.
    const headed = records
      .slice(0, 50)
      .some(({ cells }) => cells.length > 1 && !cells.every((cell) => /^[-\d.]*$/.test(cell)));
    const split = records.filter(({ cells }) => cells.length > 1).length;
    return {
      delimiter,
      records,
      score:
        2 * split > records.length && headed
          ? ((width > 1 ? count : 1) + (records[0].cells.length === width ? 0.5 : 0)) /
            records.length
          : 0,
    };
  });
  const best = tried.reduce((most, one) => (one.score > most.score ? one : most));
  const { delimiter, records } = best.score > 0 ? best : byFirstLine(tried);
  if (records.length === 0) return undefined;
  if (!given && delimiter !== "," && !(delimiter === "\t" && /\.(tsv|tab)(\.gz)?$/i.test(name)))
    remark(
      warn,
      "LAYOUT",
      `${name} is read as separated by ${show(delimiter)}. If it is not, give ${showOption("delimiter")}.`,
    );

  const index = findHeader(records, name, options.headerLine);
  const header = records[index];
  const rows = records
    .slice(index + 1)
    .filter(({ line }) => line <= (options.lastLine ?? Infinity));
  if (index > 0) {
    remark(
      warn,
      "SKIPPED_ROWS",
      `${name}: the header is on line ${header.line}, so ${counted(header.line - 1, "line")} above it ` +
        `${header.line === 2 ? "is" : "are"} skipped. If it is not, give ${showOption("headerLine")}.`,
    );
  }
  const written = header
    ? alignedNames(header, rows)
    : rows[0].cells.map((_, field) => `f${field}`);
  return {
    delimiter,
    names: checkedNames(written, name, header?.line, options, warn),
    firstLine: header ? header.lastLine + 1 : fromLine,
    ...numberStyle(rows, delimiter, name, options, warn),
  };
}

/** With too few rows to go by: the first delimiter that splits the first line, or else a comma. */
function byFirstLine<Tried extends { delimiter: string; records: SampledRecord[] }>(
  tried: readonly Tried[],
): Tried {
  const usable = tried.filter(({ records }) => records.length <= 2 && records[0]?.cells.length > 1);
  return usable.at(-1) ?? (tried.at(-1) as Tried);
}

/** Allows for a delimiter at the end of only the header or only the rows, and for R's row names. */
function alignedNames(
  { cells, startsQuoted }: SampledRecord,
  rows: readonly SampledRecord[],
): readonly string[] {
  const { width } = usualWidth(rows);
  if (width === cells.length - 1 && cells.at(-1) === "") return cells.slice(0, -1);
  if (width !== cells.length + 1) return cells;
  if (rows.every((row) => !row.cells[cells.length])) return [...cells, ""];
  const rowNames =
    startsQuoted &&
    rows.every((row) => row.startsQuoted) &&
    new Set(rows.map((row) => row.cells[0])).size === rows.length;
  return rowNames ? ["", ...cells] : cells;
}

function checkedNames(
  written: readonly string[],
  name: string,
  line: number | undefined,
  { keepUnnamed }: CsvOptions,
  warn: WarningHandler,
): (string | null)[] {
  checkColumnCount(written.length);
  const names = written.map((text, field) =>
    !UNNAMED.test(text) ? text : keepUnnamed ? text || `column_${field + 1}` : null,
  );
  const dropped = names.flatMap((text, field) => (text === null ? [field + 1] : []));
  if (dropped.length > 0) {
    const which =
      dropped.length === 1
        ? `column ${dropped} has`
        : `columns ${dropped.slice(0, 10).join(", ")}${dropped.length > 10 ? ", …" : ""} have`;
    remark(
      warn,
      "COLUMN_LEFT_OUT",
      `${name}: ${which} no name in the header, and will be left out unless you give ${showOption("keepUnnamed")}.`,
    );
  }
  const seen = new Set<string | null>();
  for (const text of names) {
    if (text !== null && seen.has(text)) {
      throw new GbtError(
        "INVALID_FILE",
        `At ${name}, line ${line}, the header has a duplicate name, ${showColumn(text)}. Rename one of those columns.`,
      );
    }
    seen.add(text);
  }
  return names;
}

/** A column shows a decimal mark if nearly all of it reads as numbers with that one, and not all with the other. */
function numberStyle(
  rows: readonly SampledRecord[],
  delimiter: string,
  name: string,
  { decimal: declared, dateOrder, naValues }: CsvOptions,
  warn: WarningHandler,
): Pick<Layout, "mark" | "style"> {
  const shown = new Set<"." | ",">();
  const columns = declared ? 0 : (rows[0]?.cells.length ?? 0);
  for (let field = 0; field < columns; field++) {
    const marked = rows.map(({ cells }) => cells[field] ?? "").filter((cell) => /[.,]/.test(cell));
    const [points, commas] = ([".", ","] as const).map(
      (mark) => marked.filter((cell) => quantityOf(cell, mark)).length,
    );
    if (points !== commas && Math.max(points, commas) >= 0.9 * marked.length)
      shown.add(points > commas ? "." : ",");
  }
  const decimal = declared ?? (shown.size === 1 ? [...shown][0] : undefined);
  if (!declared && decimal === ",")
    remark(
      warn,
      "NOTATION",
      `${name} is read with decimal commas, as in 1,5. If they are not, give ${showOption("decimal")}.`,
    );
  const commasLikely = delimiter === ";" && decimal !== ".";
  const mark =
    decimal === ","
      ? delimiter === ","
        ? -1
        : COMMA
      : commasLikely || shown.size > 1
        ? -1
        : POINT;
  return {
    mark,
    style: {
      declared: { decimal: declared, dateOrder },
      decimal,
      commasLikely,
      ownMissingWords: naValues !== undefined,
      settled: new Map(),
    },
  };
}
