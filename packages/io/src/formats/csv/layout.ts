// Works out from a file's start how it is laid out, and says whatever is not plain CSV.

import { GbtError, remark, show, showColumn, showOption, type WarningHandler } from "@gbt/core";
import { checkColumnCount, type TextStyle } from "@gbt/dmatrix/internal";
import { skipLines, utf8 } from "../../bytes/bytes.js";
import { uncompressedName } from "../../bytes/file-names.js";
import type { CsvOptions, FormatOptions } from "../options.js";
import { POINT } from "./cells.js";
import type { Delimiter } from "./delimiters.js";
import { aboveNotes, findDelimiter } from "./find-delimiter.js";
import type { Head } from "./footer.js";
import { findHeader, reportTitles } from "./header.js";
import { SAMPLED_RECORDS, type SampledRecord, usualWidth } from "./sample.js";
import { skipsUnits } from "./units.js";
import { numberIn } from "./words.js";

const COMMA = 44;
/** The commonest numbers whose point cannot be a thousands separator. */
const POINTED = /^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$/;
/** What pandas calls an index that it has written and read back. */
const UNNAMED = /^(Unnamed: \d+)?$/;

export interface Layout {
  readonly delimiter: Delimiter;
  /** For each field of a row; null for one that is left out. */
  readonly names: readonly (string | null)[];
  /** The line after the header. */
  readonly firstLine: number;
  /** The byte that is the decimal mark in plain numbers, or −1. */
  readonly mark: number;
  readonly style: TextStyle;
  readonly head: Head;
}

/** A file's first bytes, which are `complete` if it has no more. */
export interface FileStart {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly complete: boolean;
}

export interface LayoutOptions extends CsvOptions, Pick<FormatOptions, "model"> {
  /** The decimal mark, unless the values show only the other. */
  readonly usualDecimal?: CsvOptions["decimal"];
}

/** Undefined if the start holds no whole record. */
export function findLayout(
  { name, bytes, complete }: FileStart,
  options: LayoutOptions,
  warn: WarningHandler,
): Layout | undefined {
  // Excel may name the delimiter on a line of its own.
  const stated = /^"?sep=([^\w"\r\n])"?[\r\n]/.exec(utf8(bytes, 0, 9))?.[1];
  const firstLine = options.headerLine || (stated ? 2 : 1);
  const given = options.delimiter ?? stated;
  const start = { bytes: bytes.subarray(skipLines(bytes, firstLine - 1)), firstLine, complete };
  const { delimiter, records } = findDelimiter(start, given);
  if (records.length === 0) return undefined;
  const named = delimiter.name === "\t" && /\.(tsv|tab)$/i.test(uncompressedName(name));
  if (!given && !named && delimiter.name !== ",")
    remark(
      warn,
      "LAYOUT",
      `${name} is read as separated by ${show(delimiter.name)}. If it is not, give ${showOption("delimiter")}.`,
    );

  const body = aboveNotes(records);
  const index = findHeader(body, name, options.headerLine);
  const header = records[index];
  const rows = body.slice(index + 1).filter(({ line }) => line <= (options.lastLine ?? Infinity));
  if (index > 0) reportTitles(header.line, name, warn);
  const units =
    header && !options.keepUnits && skipsUnits(rows, name, options, warn)
      ? rows.shift()
      : undefined;
  const written = header ? alignedNames(header, rows) : numberedNames(body, options.padShortRows);
  const { mark, style } = numberStyle(rows, delimiter.name, name, options, warn);
  return {
    delimiter,
    names: checkedNames(written, name, header?.line, options, warn),
    firstLine: header ? (units ?? header).lastLine + 1 : firstLine,
    mark,
    style,
    head: {
      rows,
      complete: complete && records.length < SAMPLED_RECORDS,
      width: written.length,
      decimal: style.decimal,
    },
  };
}

/** f0, f1, … for the fields of the first row, or of the longest if short ones are to be padded. */
function numberedNames(rows: readonly SampledRecord[], padded = false): string[] {
  const widths = rows.slice(0, padded ? undefined : 1).map(({ cells }) => cells.length);
  return Array.from({ length: Math.max(...widths) }, (_, field) => `f${field}`);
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

export function checkedNames(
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
  { decimal: declared, usualDecimal, dateOrder, naValues }: LayoutOptions,
  warn: WarningHandler,
): Pick<Layout, "mark" | "style"> {
  const shown = new Set<"." | ",">();
  const columns = declared ? 0 : (rows[0]?.cells.length ?? 0);
  for (let field = 0; field < columns; field++) {
    const marked = rows.map(({ cells }) => cells[field] ?? "").filter((cell) => /[.,]/.test(cell));
    const doubtful = marked.filter((cell) => !POINTED.test(cell));
    const count = (mark: "." | ","): number =>
      doubtful.filter((cell) => numberIn(cell, mark) !== undefined).length;
    const [points, commas] = [marked.length - doubtful.length + count("."), count(",")];
    if (points !== commas && Math.max(points, commas) >= 0.9 * marked.length)
      shown.add(points > commas ? "." : ",");
  }
  const decimal = declared ?? (shown.size === 1 ? [...shown][0] : usualDecimal);
  if (!declared && decimal === "," && decimal !== usualDecimal)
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
      : commasLikely || (shown.size > 1 && !decimal)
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
