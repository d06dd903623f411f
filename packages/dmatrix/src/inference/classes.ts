// Decides whether training labels are numbers or classes, and which.
import {
  type ClassLabel,
  GbtError,
  LIMITS,
  show,
  showColumn,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { atRow, countOf, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";
import { remarkOnText } from "./categories.js";
import { countCells, countTexts, isMostlyNumbers } from "./cell-counts.js";
import { spellingsOf } from "./spellings.js";

/**
 * The classes, in ascending order; or nothing, for numbers. Text and booleans are classes, and only
 * a lone column may hold them. `declared` keeps spellings apart that differ in letter case.
 */
export function inferClasses(
  columns: readonly Column[],
  context: RowContext,
  declared: boolean,
  warn: WarningHandler,
): ClassLabel[] | undefined {
  if (columns.length !== 1) return undefined;
  const [column] = columns;
  const { numbers, words, firstWord } = countCells(column, context);
  const booleans = new Set<boolean>();
  let plain = numbers;
  for (let row = 0; column.cell && row < context.rows; row++) {
    const cell = countOf(context, row) > 0 ? column.cell(row) : null;
    if (typeof cell !== "boolean") continue;
    booleans.add(cell);
    plain -= countOf(context, row);
  }
  if (booleans.size > 0 && plain + words === 0) return [...booleans].sort();

  if (!isMostlyNumbers({ numbers: plain, words })) {
    const texts = countTexts(column, context, LIMITS.classes);
    checkClassCount(column.name, texts.size);
    const classes = spellingsOf(column.name, texts, !declared, warn);
    if (!declared) remarkOnText(column.name, classes, "classes", warn);
    return classes;
  }
  if (words === 0) return undefined;
  throw new GbtError(
    "INVALID_LABEL",
    `${atRow(context.place, firstWord)}, the label in ${showColumn(column.name)} is ${show(column.text(firstWord))}, ` +
      `but ${plain} of the ${plain + words} labels are numbers. Correct it, list the word in ` +
      `${showOption("missing")}, or name the target in ${showOption("categorical")} if its values are classes.`,
  );
}

export function checkClassCount(name: string, count: number): void {
  if (count <= LIMITS.classes) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `${showColumn(name)} has more than ${LIMITS.classes} different labels, the limit for classes. ` +
      "To predict a quantity, give numeric labels and a regression objective.",
  );
}
