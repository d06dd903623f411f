// Keeps each page's rows arranged by node, and adds leaf values to their margins.

import {
  recordAt,
  setWord,
  word,
  wordAddress,
} from "../../node_modules/@gbt/split-core/kernels/records";
import {
  CELL_BYTES,
  DATA_ORDER,
  DATA_PAGE_ROWS,
  DATA_PAGES,
  DATA_SHUFFLES,
  FEATURE_CODE_BYTES,
  FEATURE_COLUMN,
  RANGE_DRAWN_END,
  RANGE_END,
  RANGE_START,
  RANGE_WORDS,
  ROUTE_FEATURE,
  ROUTE_FIRST_RIGHT,
  ROUTE_LEFT_VALUE,
  ROUTE_RANGES,
  ROUTE_RIGHT_COUNT,
  ROUTE_RIGHT_RANGES,
  ROUTE_SIDES,
  ROUTE_WORDS,
} from "../../src/layout";

const PAIR_BYTES: usize = 8;

// @inline
function orderOf(data: usize, page: usize): usize {
  return word(data, DATA_ORDER) + page * word(data, DATA_PAGE_ROWS) * 2;
}

/** The address of the route's feature in the page's first row. */
// @inline
function columnOf(data: usize, page: usize, route: usize): usize {
  const column = word(word(route, ROUTE_FEATURE), FEATURE_COLUMN);
  return word(word(data, DATA_PAGES), i32(page)) + column;
}

// @inline
function codeMask(route: usize): usize {
  return word(word(route, ROUTE_FEATURE), FEATURE_CODE_BYTES) === 1 ? 0xff : 0xffff;
}

/** The address of the code of the row whose number is at `at`. */
// @inline
function cellOf(at: usize, column: usize): usize {
  return column + usize(load<u16>(at)) * CELL_BYTES;
}

/** 1 if the row goes right. */
// @inline
function sideOf(
  cell: usize,
  mask: usize,
  sides: usize,
  firstRight: usize,
  rightCount: usize,
): usize {
  const code = usize(load<u16>(cell)) & mask;
  return sides ? usize(load<u8>(sides + code)) : usize(code - firstRight < rightCount);
}

/** The codes of the eight rows whose numbers are at `at`, each with the byte after it. */
// @inline
function gatherCodes(at: usize, column: usize): v128 {
  let codes = v128.load16_splat(cellOf(at, column));
  codes = v128.load16_lane(cellOf(at + 2, column), codes, 1);
  codes = v128.load16_lane(cellOf(at + 4, column), codes, 2);
  codes = v128.load16_lane(cellOf(at + 6, column), codes, 3);
  codes = v128.load16_lane(cellOf(at + 8, column), codes, 4);
  codes = v128.load16_lane(cellOf(at + 10, column), codes, 5);
  codes = v128.load16_lane(cellOf(at + 12, column), codes, 6);
  return v128.load16_lane(cellOf(at + 14, column), codes, 7);
}

/** Bit i is the side of lane i's category. */
// @inline
function lookUpSides(codes: v128, sides: usize): i32 {
  let bits = i32(load<u8>(sides + i16x8.extract_lane_u(codes, 7)));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 6));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 5));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 4));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 3));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 2));
  bits = 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 1));
  return 2 * bits + load<u8>(sides + i16x8.extract_lane_u(codes, 0));
}

/** Where the next rows go: those that are packed in place, and those that are set aside in scratch. */
let packed: usize = 0;
let aside: usize = 0;

/** Takes eight rows, and sets aside those whose bit is set. */
// @inline
function partitionEight(rows: v128, bits: i32, shuffles: usize, left: usize, right: usize): usize {
  v128.store(left, i8x16.swizzle(rows, v128.load(shuffles + ((bits ^ 0xff) << 4))));
  v128.store(right, i8x16.swizzle(rows, v128.load(shuffles + (bits << 4))));
  return popcnt(bits) << 1;
}

/** Puts the rows that were set aside after the packed ones, up to `end`. */
function copyBack(scratch: usize, end: usize): void {
  let from = scratch;
  let to = packed;
  for (; to + 16 <= end; to += 16, from += 16) v128.store(to, v128.load(from));
  for (; to < end; to += 2, from += 2) store<u16>(to, load<u16>(from));
}

/** A bit for each of four rows: whether its pair is zero. */
// @inline
function zeroBits(pairs: usize): i32 {
  const zero = i64x2.splat(0);
  const low = i64x2.eq(v128.load(pairs), zero);
  return i32x4.bitmask(v128.shuffle<u32>(low, i64x2.eq(v128.load(pairs, 16), zero), 0, 2, 4, 6));
}

/**
 * Puts all `rows` of a page in the node with these ranges: as drawn, unless their pair is zero in
 * every plane. `planes` lists the addresses of `outputs` planes of pairs.
 */
export function resetRows(
  scratch: usize,
  data: usize,
  page: usize,
  rows: usize,
  ranges: usize,
  planes: usize,
  outputs: i32,
): void {
  const order = orderOf(data, page);
  const shuffles = word(data, DATA_SHUFFLES);
  const firstRow = page * word(data, DATA_PAGE_ROWS);
  let numbers = i16x8(0, 1, 2, 3, 4, 5, 6, 7);
  let drawn = order;
  let rest = scratch;
  let row: usize = 0;
  for (; row + 8 <= rows; row += 8) {
    let bits = 0xff;
    for (let output = 0; output < outputs; output++) {
      const pairs = word(planes, output) + (firstRow + row) * PAIR_BYTES;
      bits &= zeroBits(pairs) | (zeroBits(pairs + 4 * PAIR_BYTES) << 4);
    }
    const step = partitionEight(numbers, bits, shuffles, drawn, rest);
    drawn += 16 - step;
    rest += step;
    numbers = i16x8.add(numbers, i16x8.splat(8));
  }
  // The last few count as drawn, which only costs them a look.
  for (; row < rows; row++, drawn += 2) store<u16>(drawn, row);
  packed = drawn;
  copyBack(scratch, order + rows * 2);
  setRange(recordAt(ranges, page, RANGE_WORDS), 0, (drawn - order) >> 1, rows);
}

// @inline
function setRange(range: usize, start: usize, drawnEnd: usize, end: usize): void {
  setWord(range, RANGE_START, start);
  setWord(range, RANGE_DRAWN_END, drawnEnd);
  setWord(range, RANGE_END, end);
}

/** Applies splits within one page. The left child keeps its parent's ranges, shortened. */
export function partitionRows(
  scratch: usize,
  data: usize,
  page: usize,
  routes: usize,
  count: usize,
): void {
  const order = orderOf(data, page);
  const shuffles = word(data, DATA_SHUFFLES);
  for (let index: usize = 0; index < count; index++) {
    const route = recordAt(routes, index, ROUTE_WORDS);
    const left = recordAt(word(route, ROUTE_RANGES), page, RANGE_WORDS);
    const right = recordAt(word(route, ROUTE_RIGHT_RANGES), page, RANGE_WORDS);
    const start = word(left, RANGE_START);
    const end = word(left, RANGE_END);
    const rest = order + word(left, RANGE_DRAWN_END) * 2;
    const column = columnOf(data, page, route);
    packed = order + start * 2;
    aside = scratch;
    partition(packed, rest, column, route, shuffles);
    const leftDrawnEnd = (packed - order) >> 1;
    const rightDrawn = (aside - scratch) >> 1;
    partition(rest, order + end * 2, column, route, shuffles);
    copyBack(scratch, order + end * 2);
    const middle = (packed - order) >> 1;
    setRange(left, start, leftDrawnEnd, middle);
    setRange(right, middle, middle + rightDrawn, end);
  }
}

/** A stable partition, eight rows at a time. Rows that go left are packed, and the others set aside. */
// @noinline
function partition(first: usize, end: usize, column: usize, route: usize, shuffles: usize): void {
  const mask = codeMask(route);
  const sides = word(route, ROUTE_SIDES);
  const firstRight = word(route, ROUTE_FIRST_RIGHT);
  const rightCount = word(route, ROUTE_RIGHT_COUNT);
  const masks = i16x8.splat(i16(mask));
  const firsts = i16x8.splat(i16(firstRight));
  const counts = i16x8.splat(i16(rightCount));
  let left = packed;
  let right = aside;
  let at = first;
  for (; at + 16 <= end; at += 16) {
    const codes = v128.and(gatherCodes(at, column), masks);
    const bits = sides
      ? lookUpSides(codes, sides)
      : i16x8.bitmask(i16x8.lt_u(i16x8.sub(codes, firsts), counts));
    const step = partitionEight(v128.load(at), bits, shuffles, left, right);
    left += 16 - step;
    right += step;
  }
  for (; at < end; at += 2) {
    const row = load<u16>(at);
    const step = sideOf(cellOf(at, column), mask, sides, firstRight, rightCount) << 1;
    store<u16>(left, row);
    store<u16>(right, row);
    left += 2 - step;
    right += step;
  }
  packed = left;
  aside = right;
}

/**
 * Adds leaf values to the margins of one page's rows, which are `stride` bytes apart.
 * A route with a feature stands for two leaves whose rows were never separated.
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
    const first = order + word(range, RANGE_START) * 2;
    const end = order + word(range, RANGE_END) * 2;
    if (word(route, ROUTE_FEATURE))
      addBySide(first, end, pageMargins, stride, columnOf(data, page, route), route);
    else addToAll(first, end, pageMargins, stride, load<f32>(wordAddress(route, ROUTE_LEFT_VALUE)));
  }
}

// @noinline
export function addToAll(
  first: usize,
  end: usize,
  margins: usize,
  stride: usize,
  value: f32,
): void {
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
  column: usize,
  route: usize,
): void {
  const mask = codeMask(route);
  const sides = word(route, ROUTE_SIDES);
  const firstRight = word(route, ROUTE_FIRST_RIGHT);
  const rightCount = word(route, ROUTE_RIGHT_COUNT);
  const values = wordAddress(route, ROUTE_LEFT_VALUE);
  for (let at = first; at < end; at += 2) {
    const side = sideOf(cellOf(at, column), mask, sides, firstRight, rightCount);
    const margin = margins + usize(load<u16>(at)) * stride;
    store<f32>(margin, load<f32>(margin) + load<f32>(values + (side << 2)));
  }
}
