import {
  COLUMN_DISTINCT,
  COLUMN_FIRST_KEY,
  COLUMN_HAS_MISSING,
  COLUMN_ITEMS,
  COLUMN_ZERO_KEY,
  NO_KEY,
  TABLE_VALUES,
} from "../../src/columns/layout";
import { fromSortKey, isMissing, setWord, sortKey, word } from "../records";
import { ITEM_BYTES, sortItems } from "../sort";
import { columnOf, nextWord } from "./items";

const MISSING_SORT_KEY: u32 = u32.MAX_VALUE;

/**
 * Sorts some features' items, which start with a float32 value where the key will be, and numbers
 * their values. `spare` has room for the longest column.
 */
export function sortColumns(
  scratch: usize,
  table: usize,
  firstFeature: usize,
  endFeature: usize,
  spare: usize,
  rows: usize,
  absentIsZero: bool,
): void {
  for (let feature = firstFeature; feature < endFeature; feature++) {
    const column = columnOf(table, feature);
    const first = word(column, COLUMN_ITEMS);
    const end = nextWord(column, COLUMN_ITEMS);
    const count = (end - first) / ITEM_BYTES;
    for (let item = first; item < end; item += ITEM_BYTES) {
      const value = load<f32>(item);
      store<u32>(item, isMissing(value) ? MISSING_SORT_KEY : sortKey(value));
    }
    sortItems(scratch, first, spare, count);
    const storesMissing = count > 0 && load<u32>(end - ITEM_BYTES) === MISSING_SORT_KEY;
    setWord(column, COLUMN_HAS_MISSING, usize(absentIsZero ? storesMissing : count < rows));
    numberValues(column, word(table, TABLE_VALUES), first, end, absentIsZero && count < rows);
  }
}

function numberValues(column: usize, values: usize, first: usize, end: usize, zeros: bool): void {
  let key = word(column, COLUMN_FIRST_KEY);
  let zeroKey: usize = NO_KEY;
  for (let item = first; ; key++) {
    const sorted = item < end ? load<u32>(item) : MISSING_SORT_KEY;
    if (zeros && zeroKey === NO_KEY && sorted > sortKey(0)) {
      zeroKey = key;
      store<f32>(values + (key++ << 2), 0);
    }
    store<f32>(values + (key << 2), fromSortKey(sorted));
    for (; item < end && load<u32>(item) === sorted; item += ITEM_BYTES) store<u32>(item, key);
    if (sorted === MISSING_SORT_KEY) break;
  }
  setWord(column, COLUMN_ZERO_KEY, zeroKey);
  setWord(column, COLUMN_DISTINCT, key - word(column, COLUMN_FIRST_KEY));
}
