// Keeps each page's rows arranged by node, and adds leaf values to their margins.
import {
  CELL_BYTES,
  DATA_BINS,
  DATA_ORDER,
  DATA_PAGE_BYTES,
  DATA_PAGE_ROWS,
  FEATURE_CODE_BYTES,
  FEATURE_COLUMN,
  RANGE_WORDS,
  ROUTE_FEATURE,
  ROUTE_LEFT_VALUE,
  ROUTE_RANGES,
  ROUTE_RIGHT_RANGES,
  ROUTE_SIDES,
  ROUTE_WORDS,
} from "../src/layout";
import { recordAt, word, wordAddress } from "./records";

// @inline
function orderOf(data: usize, page: usize): usize {
  return word(data, DATA_ORDER) + page * word(data, DATA_PAGE_ROWS) * 2;
}

/** The address of the route's feature in the page's first row. */
// @inline
function columnOf(data: usize, page: usize, route: usize): usize {
  const column = word(word(route, ROUTE_FEATURE), FEATURE_COLUMN);
  return word(data, DATA_BINS) + page * word(data, DATA_PAGE_BYTES) + column;
}

// @inline
function codeMask(route: usize): usize {
  return word(word(route, ROUTE_FEATURE), FEATURE_CODE_BYTES) === 1 ? 0xff : 0xffff;
}

/** 0 if the row goes left, GOES_RIGHT if right. */
// @inline
function sideOf(row: usize, column: usize, mask: usize, sides: usize): usize {
  return load<u8>(sides + (usize(load<u16>(column + row * CELL_BYTES)) & mask));
}

/** Puts all `rows` of a page in the node with these ranges. Page sizes are multiples of eight. */
export function resetRows(_scratch: usize, data: usize, page: usize, rows: usize, ranges: usize): void {
  const order = orderOf(data, page);
  let numbers = i16x8(0, 1, 2, 3, 4, 5, 6, 7);
  for (let row: usize = 0; row < rows; row += 8) {
    v128.store(order + row * 2, numbers);
    numbers = i16x8.add(numbers, i16x8.splat(8));
  }
  const range = recordAt(ranges, page, RANGE_WORDS);
  store<u32>(range, 0);
  store<u32>(range, rows, 4);
}

/** Applies splits within one page. The left child keeps its parent's ranges, shortened. */
export function partitionRows(scratch: usize, data: usize, page: usize, routes: usize, count: usize): void {
  const order = orderOf(data, page);
  for (let index: usize = 0; index < count; index++) {
    const route = recordAt(routes, index, ROUTE_WORDS);
    const left = recordAt(word(route, ROUTE_RANGES), page, RANGE_WORDS);
    const right = recordAt(word(route, ROUTE_RIGHT_RANGES), page, RANGE_WORDS);
    const end = word(left, 1);
    const rightBytes = partition(
      order + word(left, 0) * 2,
      order + end * 2,
      columnOf(data, page, route),
      codeMask(route),
      word(route, ROUTE_SIDES),
      scratch,
    );
    const middle = end - (rightBytes >> 1);
    store<u32>(left, middle, 4);
    store<u32>(right, middle);
    store<u32>(right, end, 4);
  }
}

/** Stable and free of branches: each row is written to both sides, and one side moves on. */
function partition(first: usize, end: usize, column: usize, mask: usize, sides: usize, spare: usize): usize {
  let left = first;
  let right = spare;
  let at = first;
  // Four rows' sides are fetched before any is stored, so their loads overlap.
  for (; at + 8 <= end; at += 8) {
    const a = usize(load<u16>(at, 0));
    const b = usize(load<u16>(at, 2));
    const c = usize(load<u16>(at, 4));
    const d = usize(load<u16>(at, 6));
    const afterA = sideOf(a, column, mask, sides);
    const afterB = afterA + sideOf(b, column, mask, sides);
    const afterC = afterB + sideOf(c, column, mask, sides);
    const afterD = afterC + sideOf(d, column, mask, sides);
    store<u16>(left, a);
    store<u16>(right, a);
    store<u16>(left - afterA, b, 2);
    store<u16>(right + afterA, b);
    store<u16>(left - afterB, c, 4);
    store<u16>(right + afterB, c);
    store<u16>(left - afterC, d, 6);
    store<u16>(right + afterC, d);
    left += 8 - afterD;
    right += afterD;
  }
  for (; at < end; at += 2) {
    const row = usize(load<u16>(at));
    const step = sideOf(row, column, mask, sides);
    store<u16>(left, row);
    store<u16>(right, row);
    left += 2 - step;
    right += step;
  }
  let from = spare;
  for (; left + 16 <= end; left += 16, from += 16) v128.store(left, v128.load(from));
  for (; left < end; left += 2, from += 2) store<u16>(left, load<u16>(from));
  return right - spare;
}

/**
 * Adds leaf values to the margins of one page's rows, which are `stride` bytes apart.
 * A route with sides stands for two leaves whose rows were never separated.
 */
export function addLeaves(
  _scratch: usize,
  data: usize,
  page: usize,
  routes: usize,
  count: usize,
  margins: usize,
  stride: usize,
): void {
  const order = orderOf(data, page);
  const pageMargins = margins + page * word(data, DATA_PAGE_ROWS) * stride;
  for (let index: usize = 0; index < count; index++) {
    const route = recordAt(routes, index, ROUTE_WORDS);
    const range = recordAt(word(route, ROUTE_RANGES), page, RANGE_WORDS);
    const first = order + word(range, 0) * 2;
    const end = order + word(range, 1) * 2;
    const values = wordAddress(route, ROUTE_LEFT_VALUE);
    const sides = word(route, ROUTE_SIDES);
    if (sides) {
      addBySide(first, end, pageMargins, stride, values, columnOf(data, page, route), codeMask(route), sides);
    } else addToAll(first, end, pageMargins, stride, load<f32>(values));
  }
}

function addToAll(first: usize, end: usize, margins: usize, stride: usize, value: f32): void {
  for (let at = first; at < end; at += 2) {
    const margin = margins + usize(load<u16>(at)) * stride;
    store<f32>(margin, load<f32>(margin) + value);
  }
}

function addBySide(
  first: usize,
  end: usize,
  margins: usize,
  stride: usize,
  values: usize,
  column: usize,
  mask: usize,
  sides: usize,
): void {
  for (let at = first; at < end; at += 2) {
    const row = usize(load<u16>(at));
    const value = load<f32>(values + (sideOf(row, column, mask, sides) << 1));
    store<f32>(margins + row * stride, load<f32>(margins + row * stride) + value);
  }
}
