// Decides whether a column holds quantities, and how they are written.

import {
  GbtError,
  type Notation,
  remark,
  showColumn,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { countOf, type RowContext } from "../tables/rows.js";
import type { Column, TextStyle } from "../tables/table.js";
import { FEW_LEVELS } from "./categories.js";
import { atCell, type CellCounts, countCells, countTexts } from "./cell-counts.js";
import { chooseNotation, commonMeasure, withNotation } from "./notations.js";
import { holdsMark, isMissingMark, withMarksMissing, withMissing } from "./views.js";

/** Numbers of many values with at most this many different words among them are no more clearly text than numbers. */
const FEW_WORDS = 3;
/** Day, month and year in some order and language, or a month's name with a number; then anything. */
export const DATE_LIKE = new RegExp(
  `^(?:\\p{L}{2,9}[.,]? )?(?:${[
    "(?:19|20)\\d\\d ?([-/.년]) ?\\d\\d? ?(?:\\1|월) ?\\d\\d?",
    "\\d\\d?([-/.]) ?\\d\\d?\\2 ?(?:19|20)\\d\\d",
    "\\d\\d?/\\d\\d?/\\d\\d",
    "(?:0[1-9]|1[0-2])/(?:19|20)\\d\\d$",
    "(?:19|20)\\d\\d/(?:0[1-9]|1[0-2])$",
    "(?:19|20)\\d{6}T\\d{4,6}",
    "\\d\\d?\\.?[- /](?:de )?\\p{L}{3,12}\\.?[- /](?:de )?(?:19|20)\\d\\d",
    "(?:19|20)\\d\\d[- /]MONTH[- /]\\d\\d?",
    "(?:19|20)\\d\\d(?:-?W[0-5]\\d|[ /]Q[1-4])$",
    "Q[1-4][- /](?:19|20)\\d\\d$",
    "MONTH[- ]\\d\\d?",
    "\\d\\d?[- ]MONTH",
  ]
    .join("|")
    .replaceAll(
      "MONTH",
      "(?:(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|oct(?:ober)?|(?:sept?|nov|dec)(?:ember)?)",
    )})(?:$|[ T,:_.])`,
  "iu",
);

/** How to take the numbers out of a column that does not simply hold them. It is plain data. */
export interface Reading {
  readonly notation?: Notation;
  /** Whether marks such as "?" are missing. */
  readonly marks?: boolean;
}

export function withReading(column: Column, { notation, marks }: Reading): Column {
  return withNotation(marks ? withMarksMissing(column) : column, notation);
}

export interface NumericReading extends CellCounts {
  readonly reading: Reading;
  readonly view: Column;
}

/** The reading that makes numbers of the most cells, and what it makes of them. */
export function tryAsNumbers(
  column: Column,
  context: RowContext,
  style: TextStyle,
  missing?: readonly string[],
): NumericReading {
  const marks = (!style.ownMissingWords && hasMarks(column, context)) || undefined;
  const marked = withReading(column, { marks });
  const notation = chooseNotation(marked, context, style) ?? commonMeasure(marked, context, style);
  const reading = { notation, marks };
  const read = withReading(column, reading);
  const view = notation ? withMissing(read, missing) : read;
  return { reading, view, ...countCells(view, context) };
}

function hasMarks(column: Column, context: RowContext): boolean {
  const isMark = (row: number): boolean =>
    column.number(row) === undefined && isMissingMark(column, (column.text(row) as string).trim());
  return countTexts(column, context, 0, isMark).size > 0;
}

/** Says which marks a numeric column has, if any. */
export function remarkOnMarks(column: Column, context: RowContext, warn: WarningHandler): void {
  const isMark = (row: number): boolean => holdsMark(column, row);
  const marks = [...countTexts(column, context, FEW_LEVELS, isMark).keys()];
  if (marks.length === 0) return;
  remark(
    warn,
    "MISSING_VALUES",
    `In column ${showColumn(column.name)}, ${showList(marks)} is read as missing. ` +
      `To keep all its values as text, list it in ${showOption("categorical")}.`,
  );
}

/** Refuses a column that is not all quantities, but too much like them to be taken for text. */
export function checkIsText(column: Column, context: RowContext, asNumbers: NumericReading): void {
  const { view, numbers, words } = asNumbers;
  const isWord = (row: number): boolean => view.number(row) === undefined;
  if (numbers >= words && countTexts(column, context, FEW_WORDS, isWord).size <= FEW_WORDS) {
    const values = countTexts(column, context, FEW_LEVELS, (row) => !isWord(row));
    if (values.size > FEW_LEVELS) throw strayWord(column, context, asNumbers);
  }

  // Ledgers put the minus sign last.
  const isOther = (row: number): boolean =>
    isWord(row) && !/^\d[\d.,]*[.,]\d+-$/.test((column.text(row) as string).trim());
  if (numbers > 0 && countTexts(column, context, 0, isOther).size === 0)
    throw strayWord(column, context, asNumbers);

  let [dated, first] = [0, -1];
  for (let row = 0; row < context.rows; row++) {
    const text = countOf(context, row) > 0 ? column.text(row)?.trim() : undefined;
    if (!text || !DATE_LIKE.test(text)) continue;
    dated += countOf(context, row);
    if (first < 0) first = row;
  }
  if (2 * dated <= numbers + words) return;
  const dates = withReading(column, { ...asNumbers.reading, notation: { kind: "date" } });
  const unread = countCells(dates, context);
  throw new GbtError(
    "INVALID_FEATURE",
    `${atCell(column, context, unread.numbers > 0 ? unread.firstWord : first)}, but the column looks like dates, and no one rule ` +
      `reads all of it. Write them as 2024-04-07, list words for no date in ${showOption("missing")}, or ` +
      `list the column in ${showOption("categorical")} or ${showOption("ignore")}.`,
  );
}

export function strayWord(
  column: Column,
  context: RowContext,
  asNumbers: NumericReading,
): GbtError {
  const { reading, numbers, words, firstWord } = asNumbers;
  return new GbtError(
    "INVALID_FEATURE",
    `${atCell(column, context, firstWord)}, but ${numbers} of its ${numbers + words} values are ${reading.notation?.kind ?? "number"}s. ` +
      `Correct it, list the word in ${showOption("missing")}, or list the column in ${showOption("categorical")}.`,
  );
}
