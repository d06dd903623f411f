// Digits that name something, and would lose what tells them apart if they were read as numbers.
import { countOf, type RowContext } from "../tables/rows.js";
import { type Column, cellOf } from "../tables/table.js";

const PADDED = /^0\d+$/;
const LONG = /^-?\d{16,}$/;
/** With more different values than this, the bins would not keep the rest apart either. */
const FEW_VALUES = 128;
/** More different labels than this are quantities, unless two of them would merge. */
const FEW_CLASSES = 100;

interface Digits {
  /** Whether any has a leading zero, and whether any has more digits than float64 keeps. */
  padded: boolean;
  long: boolean;
  present: number;
  /** The different values as float64, until they are more than a few; and how many they are as written. */
  readonly values: Set<number>;
  readonly written: Set<string | number>;
}

function digitsIn(column: Column, context: RowContext): Digits {
  const found = { padded: false, long: false, present: 0, values: new Set(), written: new Set() };
  for (let row = 0; row < context.rows; row++) {
    const count = countOf(context, row);
    const cell = count > 0 ? cellOf(column, row) : null;
    if (cell === null) continue;
    const text = typeof cell === "string" || typeof cell === "bigint" ? String(cell) : "";
    const padded = PADDED.test(text);
    const long = LONG.test(text) && String(Number(text)) !== text;
    found.padded ||= padded;
    found.long ||= long;
    found.present += count;
    if (found.values.size > FEW_VALUES) continue;
    const value = column.number(row) ?? Number(text);
    found.values.add(value);
    found.written.add(padded || long ? text : value);
  }
  return found as Digits;
}

const wouldMerge = ({ values, written }: Digits): boolean =>
  values.size <= FEW_VALUES && written.size > values.size;

/** Why a feature's digits are categories, if they are. Completes "because …". */
export function whyCategories(column: Column, context: RowContext): string | undefined {
  const digits = digitsIn(column, context);
  if (digits.padded) return "its digits have leading zeros";
  return wouldMerge(digits) ? "its digits are too many to tell apart as numbers" : undefined;
}

/** Whether labels of digits are classes that must keep their spelling. */
export function areSpelledClasses(column: Column, context: RowContext): boolean {
  const digits = digitsIn(column, context);
  const { padded, long, present, written } = digits;
  const repeated = long && present >= 2 * written.size;
  return wouldMerge(digits) || ((padded || repeated) && written.size <= FEW_CLASSES);
}
