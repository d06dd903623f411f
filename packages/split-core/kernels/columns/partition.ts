// Keeps each node's items together, and adds leaf values to its rows' margins.
import {
  COLUMN_FIRST_KEY,
  COLUMN_ZERO_KEY,
  NO_KEY,
  NODE_TOTAL,
  ROUTE_FEATURE,
  ROUTE_LEFT,
  ROUTE_MISSING_RIGHT,
  ROUTE_NODE,
  ROUTE_RIGHT,
  ROUTE_SHARD,
  ROUTE_SIDES,
  ROUTE_THRESHOLD,
  ROUTE_WORDS,
  TABLE_PAIRS,
  TABLE_SIDES,
  TABLE_VALUES,
} from "../../src/columns/layout";
import { floatWord, isMissing, recordAt, setWord, word, wordAddress } from "../records";
import { ITEM_BYTES } from "../sort";
import { originOf, widen } from "../widen";
import { columnOf, keyOf, nextWord, rangeOf, rowOf, seek } from "./items";

/** Writes some rows' pairs as integers, and their sum to `total`. */
export function widenRows(
  _scratch: usize,
  pairs: usize,
  rows: usize,
  gradScale: f64,
  hessScale: f64,
  counts: bool,
  out: usize,
  total: usize,
): void {
  const scales = f64x2(gradScale, hessScale);
  const counted = originOf(true);
  const uncounted = originOf(false);
  let sum = i64x2.splat(0);
  for (let row: usize = 0; row < rows; row++) {
    const at = pairs + (row << 3);
    const pair = widen(at, scales, counts && load<u64>(at) !== 0 ? counted : uncounted);
    v128.store(out + (row << 4), pair);
    sum = i64x2.add(sum, pair);
  }
  v128.store(total, sum);
}

// @inline
function sideOf(route: usize, value: f32): usize {
  if (isMissing(value)) return word(route, ROUTE_MISSING_RIGHT);
  const sides = word(route, ROUTE_SIDES);
  return sides ? load<u8>(sides + usize(value)) : usize(value >= floatWord(route, ROUTE_THRESHOLD));
}

/** Notes the side of each row of a node: first as if its entry were absent, then by its item. */
export function markSides(_scratch: usize, table: usize, route: usize): void {
  const sides = word(table, TABLE_SIDES);
  const values = word(table, TABLE_VALUES);
  const column = columnOf(table, word(route, ROUTE_FEATURE));
  const rows = rangeOf(word(route, ROUTE_NODE), 0);
  const range = rangeOf(word(route, ROUTE_NODE), word(route, ROUTE_SHARD));
  const first = seek(word(range, 0), word(range, 1), ITEM_BYTES, word(column, COLUMN_FIRST_KEY));
  const end = seek(first, word(range, 1), ITEM_BYTES, nextWord(column, COLUMN_FIRST_KEY));

  if (end - first < word(rows, 1) - word(rows, 0)) {
    const absent = sideOf(route, word(column, COLUMN_ZERO_KEY) === NO_KEY ? f32.NaN : 0);
    for (let item = word(rows, 0), last = word(rows, 1); item < last; item += ITEM_BYTES)
      store<u8>(sides + rowOf(item), absent);
  }
  for (let item = first; item < end; item += ITEM_BYTES)
    store<u8>(sides + rowOf(item), sideOf(route, load<f32>(values + (keyOf(item) << 2))));
}

/**
 * Divides some nodes' items in one shard by the marked sides. The children's items go `shift` bytes
 * beyond their parent's. `spare` has room for the shard; 0 says that scratch has.
 */
export function partitionShard(
  scratch: usize,
  table: usize,
  shard: usize,
  routes: usize,
  count: usize,
  shift: usize,
  spare: usize,
): void {
  for (let index: usize = 0; index < count; index++) {
    const route = recordAt(routes, index, ROUTE_WORDS);
    const range = rangeOf(word(route, ROUTE_NODE), shard);
    const first = word(range, 0);
    const end = word(range, 1);
    const middle = partition(first, end, first + shift, word(table, TABLE_SIDES), spare || scratch);
    setRange(table, word(route, ROUTE_LEFT), shard, first + shift, middle);
    setRange(table, word(route, ROUTE_RIGHT), shard, middle, end + shift);
  }
}

/** Writes the items that go left from `target` on, then the others. Returns where those start. */
function partition(first: usize, end: usize, target: usize, sides: usize, spare: usize): usize {
  let left = target;
  let right = spare;
  for (let at = first; at < end; at += ITEM_BYTES) {
    const item = load<u64>(at);
    const step = usize(load<u8>(sides + usize(item >> 32))) * ITEM_BYTES;
    store<u64>(left, item);
    store<u64>(right, item);
    left += ITEM_BYTES - step;
    right += step;
  }
  let from = spare;
  let to = left;
  for (; from + 16 <= right; from += 16, to += 16) v128.store(to, v128.load(from));
  if (from < right) store<u64>(to, load<u64>(from));
  return left;
}

function setRange(table: usize, node: usize, shard: usize, first: usize, end: usize): void {
  setWord(rangeOf(node, shard), 0, first);
  setWord(rangeOf(node, shard), 1, end);
  if (shard > 0) return;
  const pairs = word(table, TABLE_PAIRS);
  let total = i64x2.splat(0);
  for (let item = first; item < end; item += ITEM_BYTES)
    total = i64x2.add(total, v128.load(pairs + (rowOf(item) << 4)));
  v128.store(wordAddress(node, NODE_TOTAL), total);
}

/** Adds a leaf's value to the margins of its rows, which are `stride` bytes apart. */
export function addLeaves(
  _scratch: usize,
  node: usize,
  value: f32,
  margins: usize,
  stride: usize,
): void {
  const rows = rangeOf(node, 0);
  for (let item = word(rows, 0), end = word(rows, 1); item < end; item += ITEM_BYTES) {
    const margin = margins + rowOf(item) * stride;
    store<f32>(margin, load<f32>(margin) + value);
  }
}
