// Walks a node's items in one shard, one run at a time. A run is the node's present values of one
// feature, ascending, numbered from 0. Absent zeros count as one more value, in their place.
// The variables here belong to the calling thread.
import {
  COLUMN_DISTINCT,
  COLUMN_FIRST_KEY,
  COLUMN_LEVELS,
  COLUMN_WORDS,
  COLUMN_ZERO_KEY,
  NO_KEY,
  NODE_BAR,
  NODE_KEY,
  NODE_LOWER,
  NODE_MASK,
  NODE_TOTAL,
  NODE_UPPER,
  TABLE_COLUMNS,
  TABLE_FEATURES,
  TABLE_PAIRS,
  TABLE_VALUES,
} from "../../src/columns/layout";
import { ENTRY_BYTES, RESULT_ABOVE, RESULT_BELOW } from "../../src/scoring/layout";
import { floatWord, setFloat, word, wordAddress } from "../records";
import { bar, raiseBar, result, startNode, totalGrad, totalHess } from "../scoring/best-split";
import { searchCategories } from "../scoring/categorical";
import { CATEGORY_SCRATCH } from "../scoring/category-scratch";
import { ITEM_BYTES } from "../sort";
import { columnOf, keyOf, rangeOf, rowOf, seek } from "./items";

const COLUMN_BYTES: usize = COLUMN_WORDS * 4;
const NOWHERE: usize = 0x7fffffff;

let node: usize = 0;
let columns: usize = 0;
let columnsEnd: usize = 0;
let values: usize = 0;
/** The node's items that are still to come. */
let cursor: usize = 0;
let cursorEnd: usize = 0;
let firstItem: usize = 0;
let zeroPair = i64x2.splat(0);

export let pairs: usize = 0;
export let feature: usize = 0;
/** The address of the run's column record. */
export let column: usize = 0;
export let length: usize = 0;
/** The index of the absent zeros, or one beyond any run. */
export let zeroAt: usize = 0;

export function openNode(table: usize, record: usize, shard: usize, out: usize): void {
  node = record;
  columns = word(table, TABLE_COLUMNS);
  columnsEnd = columnOf(table, word(table, TABLE_FEATURES));
  column = columns;
  values = word(table, TABLE_VALUES);
  pairs = word(table, TABLE_PAIRS);
  cursor = word(rangeOf(node, shard), 0);
  cursorEnd = word(rangeOf(node, shard), 1);
  const total = v128.load(wordAddress(node, NODE_TOTAL));
  startNode(
    total,
    floatWord(node, NODE_LOWER),
    floatWord(node, NODE_UPPER),
    u32(word(node, NODE_KEY)),
    out,
  );
  raiseBar(sharedBar());
}

// @inline
function sharedBar(): f64 {
  return reinterpret<f64>(atomic.load<u64>(wordAddress(node, NODE_BAR)));
}

/** Moves to the node's next numeric run, searching the categorical ones on the way. */
export function nextRun(scratch: usize): bool {
  const mask = word(node, NODE_MASK);
  while (cursor < cursorEnd) {
    const next = seek(column + COLUMN_BYTES, columnsEnd, COLUMN_BYTES, keyOf(cursor) + 1);
    column = next - COLUMN_BYTES;
    feature = (column - columns) / COLUMN_BYTES;
    firstItem = cursor;
    cursor = seek(cursor, cursorEnd, ITEM_BYTES, word(next, COLUMN_FIRST_KEY));
    if (mask && !load<u8>(mask + feature)) continue;
    measureRun();
    if (!word(column, COLUMN_LEVELS)) return true;
    searchLevels(scratch, word(column, COLUMN_LEVELS));
  }
  if (bar > sharedBar()) atomic.store<u64>(wordAddress(node, NODE_BAR), reinterpret<u64>(bar));
  return false;
}

// @inline
function measureRun(): void {
  const missingKey = word(column, COLUMN_FIRST_KEY) + word(column, COLUMN_DISTINCT);
  const storesMissing = keyOf(cursor - ITEM_BYTES) === missingKey;
  const end = storesMissing ? seek(firstItem, cursor, ITEM_BYTES, missingKey) : cursor;
  length = (end - firstItem) / ITEM_BYTES;
  zeroAt = NOWHERE;

  const zeroKey = word(column, COLUMN_ZERO_KEY);
  if (zeroKey === NO_KEY) return;
  const rows = rangeOf(node, 0);
  if (cursor - firstItem === word(rows, 1) - word(rows, 0)) return;
  let rest = nodeTotal();
  for (let item = firstItem, last = cursor, all = pairs; item < last; item += ITEM_BYTES)
    rest = i64x2.sub(rest, v128.load(all + (rowOf(item) << 4)));
  zeroPair = rest;
  zeroAt = (seek(firstItem, end, ITEM_BYTES, zeroKey) - firstItem) / ITEM_BYTES;
  length++;
}

// @inline
export function nodeTotal(): v128 {
  return i64x2(totalGrad, totalHess);
}

/** Not for `zeroAt`, which has no item. */
// @inline
export function itemAt(index: usize): usize {
  return firstItem + (index - usize(index > zeroAt)) * ITEM_BYTES;
}

// @inline
export function pairAt(index: usize): v128 {
  return index === zeroAt ? zeroPair : v128.load(pairs + (rowOf(itemAt(index)) << 4));
}

// @inline
export function keyAt(index: usize): usize {
  return index === zeroAt ? word(column, COLUMN_ZERO_KEY) : keyOf(itemAt(index));
}

// @inline
export function valueAt(index: usize): f32 {
  return load<f32>(values + (keyAt(index) << 2));
}

/** Completes the result of a split that has the run's first `count` values on its left. */
export function noteNeighbours(count: usize): void {
  setFloat(result, RESULT_BELOW, count > 0 ? valueAt(count - 1) : f32.NaN);
  setFloat(result, RESULT_ABOVE, count < length ? valueAt(count) : f32.NaN);
}

/** Scratch: [what searchCategories uses][a pair per category, then one for missing values] */
function searchLevels(scratch: usize, levels: usize): void {
  const entries = scratch + CATEGORY_SCRATCH;
  for (let code: usize = 0; code < levels; code++)
    v128.store(entries + code * ENTRY_BYTES, i64x2.splat(0));
  let missing = nodeTotal();
  for (let index: usize = 0; index < length; index++) {
    const entry = entries + usize(valueAt(index)) * ENTRY_BYTES;
    const pair = pairAt(index);
    v128.store(entry, i64x2.add(v128.load(entry), pair));
    missing = i64x2.sub(missing, pair);
  }
  v128.store(entries + levels * ENTRY_BYTES, missing);
  searchCategories(scratch, feature, entries, levels, 0, levels);
}
