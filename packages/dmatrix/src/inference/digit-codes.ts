// Digits that name something, and would lose what tells them apart if they were read as numbers.
import { countOf, type RowContext } from "../tables/rows.js";
import { type Column, cellOf } from "../tables/table.js";

const PADDED = /^0\d+$/;
const LONG = /^-?\d{16,}$/;
/** With more different values than this, the bins would not keep the rest apart either. */
const FEW_VALUES = 128;
/** More different labels than this are quantities, unless two of them would merge. */
const FEW_CLASSES = 100;
/** Leading zeros in under this share of the cells, or in one, are slips of the hand. */
const STRAY_SHARE = 0.05;

interface Digits {
  /** How many cells have a leading zero, and whether any has more digits than float64 keeps. */
  padded: number;
  long: boolean;
  fractions: boolean;
  /** How long the cells are, until two differ. */
  readonly widths: Set<number>;
  present: number;
  /** The different values as float64, until they are more than a few; and how many they are as written. */
  readonly values: Set<string | number>;
  readonly written: Set<string | number>;
}

export const isPadded = (text: string): boolean => PADDED.test(text);

function digitsIn(column: Column, context: RowContext): Digits {
  const found: Digits = {
    padded: 0,
    long: false,
    fractions: false,
    present: 0,
    widths: new Set(),
    values: new Set(),
    written: new Set(),
  };
  for (let row = 0; row < context.rows; row++) {
    const count = countOf(context, row);
    const cell = count > 0 ? cellOf(column, row) : null;
    if (cell === null) continue;
    const text = typeof cell === "string" || typeof cell === "bigint" ? String(cell) : "";
    const long = LONG.test(text) && String(Number(text)) !== text;
    const value = column.number(row) ?? Number(text);
    if (isPadded(text)) found.padded += count;
    found.long ||= long;
    found.fractions ||= Math.abs(value % 1) > 0;
    found.present += count;
    if (found.widths.size < 2 && !Number.isNaN(value)) found.widths.add(String(cell).length);
    if (found.values.size > FEW_VALUES) continue;
    const key = Number.isNaN(value) ? text : value;
    found.values.add(key);
    found.written.add(long ? text : key);
  }
  return found;
}

/** Postcodes may seldom start with a zero, but they are all as long. */
function arePadded({ padded, present, fractions, widths }: Digits): boolean {
  if (padded === 0 || fractions) return false;
  return widths.size === 1 || (padded > 1 && padded >= STRAY_SHARE * present);
}

const wouldMerge = ({ values, written }: Digits): boolean =>
  values.size <= FEW_VALUES && written.size > values.size;

/** Why a feature's digits are categories, if they are. Completes "because …". */
export function whyCategories(column: Column, context: RowContext): string | undefined {
  const digits = digitsIn(column, context);
  if (arePadded(digits)) return "its digits have leading zeros";
  return wouldMerge(digits) ? "its digits are too many to tell apart as numbers" : undefined;
}

/** Whether labels of digits are classes that must keep their spelling. */
export function areSpelledClasses(column: Column, context: RowContext): boolean {
  const digits = digitsIn(column, context);
  const { long, present, written } = digits;
  const repeated = long && present >= 2 * written.size;
  return wouldMerge(digits) || ((arePadded(digits) || repeated) && written.size <= FEW_CLASSES);
}
