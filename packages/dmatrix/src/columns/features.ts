// Turns table columns into float32 features: numbers, or category codes.
import { type Feature, GbtError, type WarningHandler } from "@gbt/core";
import { counted, remark, show, showColumn, showOption } from "@gbt/core/internal";
import { codeOf, isSeen, type Rules } from "@gbt/model/internal";
import { describeNotation, NUMERIC_SHARE } from "../inference/notations.js";
import { at, isKept, type RowContext } from "../matrices/matrix-data.js";
import { type Column, cellOf, type Place } from "../tables/table.js";
import { type Tally, warnOfCount } from "../tables/tally.js";

/** Tells a column of text from a column of numbers with a few stray words in it. */
export function isMostlyNumbers(numbers: number, words: number): boolean {
  return numbers >= NUMERIC_SHARE * (numbers + words);
}

/** Digits with at most separators, a currency sign or a short unit: "12", "$1,200", "2024-04-07". */
const QUANTITY = /^[+-]?\p{Sc}?\s?[+-]?\d[\d.,:/\sT-]*(?:%|\p{Sc}|\p{L}{1,3})?$/u;
/** With this few levels, categories lose little that numbers would keep. */
const FEW_LEVELS = 12;

/** Warns of text that was most likely meant as quantities, and so has lost its order. */
export function warnIfQuantities(
  name: string,
  levels: readonly unknown[] = [],
  role: string,
  warn: WarningHandler,
): void {
  const quantities = levels.filter((level) => typeof level === "string" && QUANTITY.test(level));
  if (quantities.length <= Math.max(FEW_LEVELS, levels.length / 2)) return;
  remark(
    warn,
    "CATEGORIES",
    `Column ${showColumn(name)} is text, so it has ${levels.length} unordered ${role}, but most look like ` +
      `numbers or dates (${show(quantities[0])}). Convert them to plain numbers, declare any words ` +
      `with ${showOption("missing")}, or confirm the column with ${showOption("categorical")}.`,
  );
}

/** Writes a column's values to `out`, with the meaning that the feature had in training. */
export function encodeFeature(
  column: Column,
  { categories, notation }: Feature,
  context: RowContext,
  out: Float32Array,
): void {
  if (categories) {
    for (let row = 0; row < context.rows; row++) {
      const cell = cellOf(column, row);
      out[row] = cell === null ? NaN : codeOf(categories, cell);
    }
    return;
  }
  const { words, firstWord } = readNumbers(column, context, out);
  if (words > 0)
    throw strayWord(
      column,
      context.place,
      firstWord,
      `it held ${notation ? describeNotation(notation) : "numbers"} in training. Correct it, leave the cell empty, or list the word in ${showOption("missing")}`,
    );
  checkFinite(column, context, out);
}

export interface UnseenPolicy {
  readonly strict?: boolean;
  /** Default "missing". */
  readonly unseenCategory?: Rules["unseenCategory"];
  readonly onWarning: WarningHandler;
  /** Collects counts over several batches, in place of a warning for each. */
  readonly tally?: Tally;
}

/** Reports or refuses the categories that training never saw. `codeAt` gives a row's code. */
export function reportUnseen(
  column: Column,
  levels: number,
  codeAt: (row: number) => number,
  { rows, weights, place }: RowContext,
  policy: UnseenPolicy,
): void {
  let count = 0;
  let first = -1;
  for (let row = 0; row < rows; row++) {
    const code = codeAt(row);
    if (Number.isNaN(code) || isSeen(code, levels) || !isKept(weights, row)) continue;
    if (count++ === 0) first = row;
  }
  if (count === 0) return;
  const example = show(column.text(first));
  if (policy.strict) {
    throw new GbtError(
      "UNSEEN_CATEGORY",
      `${at(place, first)}, column ${showColumn(column.name)} is ${example}, a category not seen in ` +
        `training. Correct it, or turn ${showOption("strict")} off.`,
    );
  }
  const { name } = column;
  const where = place(first);
  const fate =
    (policy.unseenCategory ?? "missing") === "missing"
      ? "treated as missing"
      : "handled as by the model's own library";
  warnOfCount(policy, {
    code: "UNSEEN_CATEGORY",
    subject: name,
    count,
    describe: (total) =>
      `Column ${showColumn(name)} has ${counted(total, "value")} not seen in training, ${fate}; the first is ${example}, at ${where}.`,
  });
}

export function infiniteFeature(place: Place, row: number, name: string, value: unknown): GbtError {
  return new GbtError(
    "INVALID_FEATURE",
    `${at(place, row)}, column ${showColumn(name)} is ${value}, but features must be finite and within ` +
      "±3.4e38. Replace it with a finite or a missing value.",
  );
}

export function readNumbers(
  column: Column,
  { rows, weights, counts }: RowContext,
  out: Float32Array,
): { numbers: number; words: number; firstWord: number } {
  let numbers = 0;
  let words = 0;
  let firstWord = -1;
  for (let row = 0; row < rows; row++) {
    const value = column.number(row);
    out[row] = value ?? NaN;
    if (!isKept(weights, row)) continue;
    const count = counts ? counts[row] : 1;
    if (value === undefined) {
      if (words === 0) firstWord = row;
      words += count;
    } else if (!Number.isNaN(value)) numbers += count;
  }
  return { numbers, words, firstWord };
}

export function checkFinite(
  column: Column,
  { rows, weights, place }: RowContext,
  out: Float32Array,
): void {
  for (let row = 0; row < rows; row++) {
    if (Math.abs(out[row]) !== Infinity) continue;
    if (isKept(weights, row)) throw infiniteFeature(place, row, column.name, column.text(row));
    out[row] = NaN;
  }
}

export function strayWord(column: Column, place: Place, row: number, why: string): GbtError {
  return new GbtError(
    "INVALID_FEATURE",
    `${at(place, row)}, column ${showColumn(column.name)} is ${show(column.text(row))}, but ${why}.`,
  );
}
