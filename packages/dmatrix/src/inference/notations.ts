// Finds how a column of text writes its numbers: with which decimal mark or unit, or as dates.

import { GbtError, type Notation, show, showColumn, showOption } from "@gbt/core";
import { DAY_MILLISECONDS, MISSING_WORD, quantityOf, readNotation } from "@gbt/model/internal";
import { atRow, isKept, type RowContext } from "../tables/rows.js";
import type { Column, TextStyle } from "../tables/table.js";
import { FEW_LEVELS } from "./categories.js";
import { countCells, countTexts, NUMERIC_SHARE } from "./cell-counts.js";

/** Notations are suggested by this many different cells, and then tried on all. */
const SAMPLED_WORDS = 100;
const REMEMBERED_TEXTS = 1 << 14;
/** Where these are money, a comma before three digits is not a decimal mark. */
const POINT_CURRENCIES = /[$£¥₹]|USD|GBP|JPY/;

/** A number, and then a unit of measure. */
const MEASURE = /^[-+]?[\d.,]+\s?([\p{L}°][\p{L}²³/]{0,11})$/u;

export const isCalendar = (notation?: Notation): boolean =>
  notation?.kind === "date" || notation?.kind === "time";

/** The column, with its text read by a notation. */
export function withNotation(column: Column, notation: Notation | undefined): Column {
  if (!notation) return column;
  const calendar = isCalendar(notation);
  const known = new Map<string, number | undefined>();
  const read = (text: string): number | undefined => {
    if (known.has(text)) return known.get(text);
    const trimmed = text.trim();
    // A file's own reader has already applied its list of missing words.
    const missing = column.cell && (trimmed === "" || MISSING_WORD.test(trimmed));
    const value = missing ? NaN : readNotation(notation, trimmed);
    if (known.size < REMEMBERED_TEXTS) known.set(text, value);
    return value;
  };
  return {
    name: column.name,
    notation,
    text: (row) => column.text(row),
    number(row) {
      const plain = column.number(row);
      if (plain !== undefined && !Number.isFinite(plain)) return plain;
      const cell = column.cell?.(row);
      if (cell instanceof Date)
        return notation.kind === "date" ? +cell / DAY_MILLISECONDS : undefined;
      if (cell === undefined || typeof cell === "string") return read(column.text(row) as string);
      return calendar || (notation.kind === "boolean" && plain !== 0 && plain !== 1)
        ? undefined
        : plain;
    },
  };
}

function suggestedBy(text: string, style: TextStyle): Notation[] {
  const { decimal: declared, dateOrder } = style.declared;
  const fits = (notation: Notation): boolean => readNotation(notation, text) !== undefined;
  const numbers = (declared ? [declared] : ([".", ","] as const)).flatMap((decimal): Notation[] => {
    const found = quantityOf(text, decimal);
    return found ? [{ kind: "number", decimal, ...(found.unit && { unit: found.unit }) }] : [];
  });
  if (numbers.length > 0) return numbers;
  const fixed = (["boolean", "time", "date"] as const).map((kind) => ({ kind })).filter(fits);
  if (fixed.length > 0) return fixed;
  const orders = dateOrder ? [dateOrder] : (["dmy", "mdy", "ymd"] as const);
  return orders
    .filter((order) => order !== "ymd" || dateOrder || text.includes("-"))
    .map((order): Notation => ({ kind: "date", order }))
    .filter(fits);
}

const CALENDARS: readonly Notation[] = [
  { kind: "time" },
  ...(["dmy", "mdy", "ymd"] as const).map((order): Notation => ({ kind: "date", order })),
];

/** What each notation that might read some trimmed text makes of it, and the unit that it has. */
export function possibleReadings(text: string): { values: (number | undefined)[]; unit?: string } {
  const marks = [quantityOf(text, "."), quantityOf(text, ",")];
  const iso = marks.some(Boolean) ? undefined : readNotation({ kind: "date" }, text);
  const values =
    marks.some(Boolean) || iso !== undefined
      ? [...marks.map((found) => found?.value), iso]
      : CALENDARS.map((notation) => readNotation(notation, text));
  values.push(readNotation({ kind: "boolean" }, text));
  return { values, unit: marks[0]?.unit ?? marks[1]?.unit };
}

/** Whether numbers in one notation can stand for those that a model learned in another. */
export function canStandFor(given: Notation, { kind, unit }: Notation): boolean {
  if (isCalendar(given) || isCalendar({ kind })) return given.kind === kind;
  return !given.unit || given.unit === unit || (!unit && given.unit !== "%");
}

/**
 * The notation that reads most of a column, if any reads nearly all of it. In prediction, `trained` is
 * the feature's own: it limits the choice, and settles what the column cannot.
 */
export function chooseNotation(
  column: Column,
  context: RowContext,
  style: TextStyle,
  trained?: Notation,
): Notation | undefined {
  const earlier = style.settled?.get(column.name);
  if (earlier && (!trained || canStandFor(earlier, trained))) return earlier;
  const { rows, weights, counts } = context;
  const words = new Set<string>();
  for (let row = 0; row < rows && words.size < SAMPLED_WORDS; row++) {
    const doubted = trained?.decimal === "," && column.text(row)?.includes(".");
    if (isKept(weights, row) && (doubted || column.number(row) === undefined))
      words.add((column.text(row) as string).trim());
  }
  const suggested = [...words].flatMap((text) => suggestedBy(text, style));
  const unit = trained?.unit;
  if (unit && [...words].some((text) => MEASURE.exec(text)?.[1] === unit))
    suggested.push(...measuredIn(unit, style));
  const candidates = [
    ...new Map(suggested.map((one) => [JSON.stringify(one), one])).values(),
  ].filter((one) => !trained || canStandFor(one, trained));

  let fewest = Infinity;
  if (!trained && candidates.length > 0) {
    const { numbers, words: others } = countCells(column, context);
    fewest = (1 - NUMERIC_SHARE) * (numbers + others) + 1;
  }
  let best: Notation[] = [];
  for (const candidate of candidates) {
    const view = withNotation(column, candidate);
    let misses = 0;
    for (let row = 0; row < rows && misses <= fewest; row++)
      if (isKept(weights, row) && view.number(row) === undefined)
        misses += counts ? counts[row] : 1;
    if (misses < fewest) [fewest, best] = [misses, []];
    if (misses === fewest) best.push(candidate);
  }
  // With a stray word the column is refused or is text, so a tie does not matter.
  const chosen = fewest === 0 ? settleTie(best, column, context, style, trained) : best.at(0);
  if (chosen && fewest === 0) style.settled?.set(column.name, chosen);
  return chosen;
}

function measuredIn(unit: string, { declared }: TextStyle): Notation[] {
  const marks = declared.decimal ? [declared.decimal] : ([".", ","] as const);
  return marks.map((decimal) => ({ kind: "number", decimal, unit }));
}

/** The notation of a column whose many values all have one unit of measure, such as "12 kg". */
export function commonMeasure(
  column: Column,
  context: RowContext,
  style: TextStyle,
): Notation | undefined {
  const isWord = (row: number): boolean => column.number(row) === undefined;
  const words = [...countTexts(column, context, FEW_LEVELS, isWord).keys()];
  const unit = words.length > FEW_LEVELS ? MEASURE.exec(words[0].trim())?.[1] : undefined;
  const fitting = (unit ? measuredIn(unit, style) : []).filter(
    (notation) => countCells(withNotation(column, notation), context).words === 0,
  );
  return fitting.length > 0 ? settleTie(fitting, column, context, style, undefined) : undefined;
}

/** Chooses among notations that each read every cell, or refuses to. */
function settleTie(
  tied: readonly Notation[],
  column: Column,
  { rows, weights, place }: RowContext,
  style: TextStyle,
  trained: Notation | undefined,
): Notation {
  if (tied.length === 1) return tied[0];
  const views = tied.map((notation) => withNotation(column, notation));
  const differs = (row: number): boolean =>
    views.some((view) => !Object.is(view.number(row), views[0].number(row)));
  let row = 0;
  while (row < rows && !(isKept(weights, row) && differs(row))) row++;
  if (row === rows) return tied.find(({ decimal }) => decimal === style.decimal) ?? tied[0];

  const text = column.text(row) as string;
  const pointIsUsual = text.includes(",")
    ? POINT_CURRENCIES.test(text)
    : !style.commasLikely && !/€|EUR/.test(text);
  const decimal = style.decimal ?? trained?.decimal ?? (pointIsUsual ? "." : undefined);
  const hinted = tied.find((one) =>
    one.kind === "date"
      ? one.order && one.order === (trained?.order ?? style.dateOrder)
      : one.decimal === decimal,
  );
  if (hinted) return hinted;
  throw new GbtError(
    "INVALID_FEATURE",
    `${atRow(place, row)}, column ${showColumn(column.name)} is ${show(text)}, which is ambiguous, and no other value in it ` +
      (tied[0].kind === "date"
        ? `shows which part is the day and which the month. Give ${showOption("dateOrder")}: ${tied.map(({ order }) => order).join(" or ")}`
        : `shows whether that is a decimal mark or a thousands separator. Give the decimal mark as ${showOption("decimal")}: "." or ","`) +
      `. If it is not a quantity, list the column in ${showOption("categorical")}.`,
  );
}

/** Completes "read as …". */
export function describeNotation({ kind, decimal, unit, order }: Notation): string {
  if (kind === "boolean") return "booleans, 0 and 1";
  if (kind === "time") return "times or durations, in hours";
  if (kind === "date")
    return `dates${order ? ` in ${order} order (${showOption("dateOrder")})` : ""}, in days since 1970`;
  const what = unit === "%" ? "percentages, 12% as 0.12," : unit ? `amounts in ${unit}` : "numbers";
  return `${what} with a decimal ${decimal === "," ? "comma" : "point"} (${showOption("decimal")}), less any thousands separators`;
}
