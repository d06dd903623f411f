// One sheet of a workbook, through hucre, with what each cell's number format says that it is.
import { GbtError, show, showList, showOption } from "@gbt/core";
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import type { Sheet as LibrarySheet } from "hucre";
import { readXlsx } from "hucre/xlsx";
import { checkArchive } from "./archive.js";

/** A cell that is not a plain number, boolean or text. Dates count from 1970. */
export type Special =
  | { readonly kind: "date" | "time" | "duration"; readonly milliseconds: number }
  | { readonly kind: "error" | "uncalculated" };
export type SheetCell = number | boolean | string | Special | null;

export interface Sheet {
  readonly name: string;
  /** From row 1 and column A on, all equally long. */
  readonly rows: readonly (readonly SheetCell[])[];
}

const DAY_ZERO = { "1900": Date.UTC(1899, 11, 30), "1904": Date.UTC(1904, 0, 1) };
type DateSystem = "1900" | "1904";
/** Excel counts a 29 February 1900, so earlier days are one off. */
const FALSE_LEAP_DAY = 60;
/** A clock's format may hide a date. So many days, 27 years, are no duration. */
const LONGEST_DURATION = 10_000;
const ELAPSED = /\[(h+|m+|s+)\]/i;

export async function readSheet(
  bytes: Uint8Array,
  name: string,
  choice: string | number | undefined,
): Promise<Sheet> {
  const { awaitsCalculation, charts } = await checkArchive(bytes, name);
  const names: string[] = [];
  const { dateSystem = "1900" } = await readXlsx(bytes, {
    sheets: (sheet) => !names.push(sheet.name),
  });
  const chosen = choice === undefined ? undefined : indexOf(choice, names, name);
  const { sheets } = await readXlsx(bytes, {
    sheets: ({ index, hidden, veryHidden }) =>
      !charts.has(index) && (chosen === undefined ? !(hidden || veryHidden) : index === chosen),
    readStyles: true,
    // This system has no false leap day, so the library's Dates give back the stored numbers.
    dateSystem: "1904",
  });
  const filled = sheets.filter(({ rows }) => rows.some((row) => row.some((cell) => cell !== null)));
  if (filled.length === 1)
    return { name: filled[0].name, rows: cellsOf(filled[0], dateSystem, awaitsCalculation) };
  const [found, among] =
    filled.length > 1
      ? ["several sheets with data", filled.map((sheet) => sheet.name)]
      : [`no data in ${chosen === undefined ? "its visible sheets" : show(names[chosen])}`, names];
  throw new GbtError(
    "INVALID_FILE",
    `${name} has ${found}. Give ${showOption("sheet")}, as one of ${showList(among)}.`,
  );
}

/** A name comes before a number, which counts from 1. */
function indexOf(choice: string | number, names: readonly string[], file: string): number {
  const named = names.indexOf(choice as string);
  const index = named < 0 && /^\d+$/.test(`${choice}`) ? Number(choice) - 1 : named;
  if (index >= 0 && index < names.length) return index;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${file} has no sheet ${show(choice)}. Give ${showOption("sheet")}, as one of ${showList(names)} or its number from 1.`,
  );
}

/** Changes the library's rows in place, to spare a copy. */
function cellsOf(
  { rows: given, cells = new Map(), merges = [] }: LibrarySheet,
  system: DateSystem,
  awaitsCalculation: boolean,
): SheetCell[][] {
  // Programs that cannot calculate, such as XlsxWriter, store 0 as every formula's value.
  let blind = awaitsCalculation;
  for (const { formula, value } of cells.values())
    blind &&= formula === undefined || !value || +value === DAY_ZERO["1904"];
  const rows = given as SheetCell[][];
  for (const [key, { type, value, formula, style }] of cells) {
    const [row, column] = key.split(",").map(Number);
    const format: string = style?.numFmt ?? "";
    if (type === "error") rows[row][column] = { kind: "error" };
    else if (formula !== undefined && (value === null || (blind && value !== "")))
      rows[row][column] = { kind: "uncalculated" };
    else if (value instanceof Date && format !== "" && !isCalendarFormat(format))
      rows[row][column] = amountOf(value, format);
    else if (value instanceof Date)
      rows[row][column] = calendarCell(+value - DAY_ZERO["1904"], format, system);
    else if (/^00+$/.test(format) && /^\d+$/.test(`${value}`) && `${value}`.length < format.length)
      rows[row][column] = `${value}`.padStart(format.length, "0");
  }
  for (const row of rows)
    for (const [column, cell] of row.entries())
      if (typeof cell === "string") row[column] = cell.trim() || null;

  // A cell that is merged downwards holds for all its rows.
  let left = rows.length * (rows[0]?.length ?? 0);
  for (const { startRow, endRow, startCol } of merges) {
    const cell = rows[startRow]?.[startCol] ?? null;
    for (let row = startRow + 1; cell !== null && row <= endRow && row < rows.length; row++) {
      if (left-- === 0) throw new Error("its merged cells overlap");
      rows[row][startCol] = cell;
    }
  }
  return rows;
}

/** A format less its literal text, colours, conditions and currency. */
const codesIn = (format: string): string =>
  format.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|am\/pm|a\/p|general/gi, "");
const isCalendarFormat = (format: string): boolean =>
  /[ymdhs]/i.test(codesIn(format)) || ELAPSED.test(format);

/** The library takes the letters in `[$€-de-DE]` for a date's. Its Date keeps seven decimal places of the number. */
function amountOf(date: Date, format: string): number {
  const amount = (+date - DAY_ZERO["1904"]) / DAY_MILLISECONDS;
  if (!Number.isNaN(amount)) return Number(amount.toFixed(7));
  throw new GbtError(
    "UNSUPPORTED",
    `A workbook's amounts of 100 million or more cannot be read in the format ${show(format)}. Give those cells a plain number's format.`,
  );
}

/** `count` is the stored number of days, in milliseconds. */
function calendarCell(count: number, format: string, system: DateSystem): Special {
  if (Number.isNaN(count)) return { kind: "error" };
  const days = count / DAY_MILLISECONDS;
  const bare = codesIn(format);
  const isClock = /[hs]/i.test(bare) && !/[yd]|mmm/i.test(bare);
  if (ELAPSED.test(format)) return { kind: "duration", milliseconds: count };
  if (isClock && days < LONGEST_DURATION)
    return { kind: days >= 0 && days < 1 ? "time" : "duration", milliseconds: count };
  const early = system === "1900" && days > 0 && days < FALSE_LEAP_DAY;
  return {
    kind: "date",
    milliseconds: DAY_ZERO[system] + count + (early ? DAY_MILLISECONDS : 0),
  };
}
