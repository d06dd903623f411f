// How a column of labels, weights or base margins is read.
import { type MissingCode, remark, showColumn, showOption, type WarningHandler } from "@gbt/core";
import type { Cell } from "@gbt/model";
import type { RowContext } from "../tables/rows.js";
import type { Column, Table, TextStyle } from "../tables/table.js";
import { countTexts, distinctCells, isMostlyNumbers } from "./cell-counts.js";
import { areSpelledClasses } from "./digit-codes.js";
import { type Extent, extentOf, farCodes, labelCodes } from "./missing-codes.js";
import { describeNotation } from "./notations.js";
import { isPlain } from "./plain-numbers.js";
import { type Reading, strayWord, tryAsNumbers, withReading } from "./quantities.js";
import { LABEL, type TablePlan } from "./roles.js";
import { codesIn, withMissingCodes, withTextClasses, withUnknownsMissing } from "./views.js";

export interface RoleReading extends Reading {
  /** Whether each text is a class, even one that spells a number. */
  readonly asText?: boolean;
  /** Whether marks that can name no class, such as "?", are missing among its text. */
  readonly unknowns?: boolean;
  readonly codes?: readonly MissingCode[];
}

/** For a column that can only be numbers. */
export function numberReading(whole: Column, rows: RowContext, style: TextStyle): Reading {
  if (isPlain(whole, rows.rows)) return {};
  const asNumbers = tryAsNumbers(...distinctCells(whole, rows), style);
  return asNumbers.reading;
}

/** For a training table's column, before its missing codes are known. */
export function roleReading(
  whole: Column,
  rows: RowContext,
  style: TextStyle,
  role: string,
  { targets, declaredClasses, numeric }: Pick<TablePlan, "targets" | "declaredClasses" | "numeric">,
): RoleReading {
  if (role !== LABEL || targets.length > 1) return numberReading(whole, rows, style);
  if (declaredClasses) return { asText: true };
  if (isPlain(whole, rows.rows)) return {};
  const [column, context] = distinctCells(whole, rows);
  if (column.categorical && !numeric.has(whole.name)) return {};
  const asNumbers = tryAsNumbers(column, context, style);
  const { reading, view } = asNumbers;
  if (numeric.has(whole.name)) {
    if (asNumbers.words > 0) throw strayWord(column, context, asNumbers);
    return reading;
  }
  if (asNumbers.numbers === 0 || !isMostlyNumbers(asNumbers))
    return reading.marks ? { unknowns: true } : {};
  if (areSpelledClasses(column, context)) return { marks: reading.marks, asText: true };
  // Booleans that are spelled in just two ways stay text, so that the classes keep their spelling.
  const isPresent = (row: number): boolean => !Number.isNaN(view.number(row));
  const twoSpellings =
    reading.notation?.kind === "boolean" && countTexts(column, context, 2, isPresent).size <= 2;
  return twoSpellings ? { marks: reading.marks } : reading;
}

/** That reading, with what the declared numbers are in a column of this extent. */
export function withCodes(
  reading: RoleReading,
  name: string,
  role: string,
  extent: Extent,
  { missing, missingInTarget }: TablePlan,
): RoleReading {
  const declared = codesIn(missing);
  if (declared.length === 0) return reading;
  const codes =
    role === LABEL
      ? labelCodes(name, declared, extent, missingInTarget)
      : farCodes(name, declared, extent);
  return { ...reading, codes };
}

export function withRoleReading(column: Column, reading: RoleReading): Column {
  const missing = reading.codes?.filter(({ missing }) => missing).map(({ code }) => code);
  const view = withMissingCodes(withReading(column, reading), missing);
  if (reading.unknowns) return withUnknownsMissing(view);
  if (reading.asText) return withTextClasses(reading.marks ? presentIn(view) : view, () => true);
  if (reading.notation?.kind !== "boolean") return view;
  return {
    ...view,
    cell: (row): Cell => [false, true][view.number(row) as number] ?? column.text(row),
  };
}

/** The column, with no text where it has a word for a missing number. */
function presentIn(column: Column): Column {
  const text = (row: number): string | null =>
    Number.isNaN(column.number(row)) ? null : column.text(row);
  return { name: column.name, number: (row) => column.number(row), text };
}

/** For a table that a model is to score: the codes are as in training, or else as this column suggests. */
export function codesLikeTraining(
  column: Column,
  { rows }: Table,
  declared: readonly string[] | undefined,
  known: readonly MissingCode[],
): MissingCode[] {
  const all = codesIn(declared);
  const others = all.filter((code) => !known.some((one) => one.code === code));
  if (others.length === 0) return [...known];
  return [...known, ...farCodes(column.name, others, extentOf(column, rows, all))];
}

export function remarkOnReading(
  name: string,
  role: string,
  { notation, asText, codes = [] }: RoleReading,
  { held }: Extent,
  { missingInTarget, declaredClasses }: TablePlan,
  warn: WarningHandler,
): void {
  if (asText && !declaredClasses)
    remark(
      warn,
      "CATEGORIES",
      `The digits in ${showColumn(name)} are read as names of classes. If they are amounts, list it in ${showOption("numeric")}.`,
    );
  if (notation)
    remark(
      warn,
      "NOTATION",
      `${showColumn(name)}, ${role}, is read as ${describeNotation(notation)}.`,
    );
  const kept = codes.find(({ code, missing }) => !missing && code !== 0 && held.includes(code));
  if (!kept || role !== LABEL || missingInTarget !== undefined) return;
  remark(
    warn,
    "MISSING_VALUES",
    `In ${showColumn(name)}, ${kept.code} is a label like those beside it. If it is missing there too, set ${showOption("missingInTarget")} to true.`,
  );
}
