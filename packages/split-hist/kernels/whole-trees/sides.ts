// Tells which side of a split a row goes to.
import { getFloat, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  RESULT_CODES,
  RESULT_COUNT,
  RESULT_FEATURE,
  RESULT_LEFT_HESS,
  RESULT_LISTED_RIGHT,
  RESULT_MET_MISSING,
  RESULT_MISSING_LEFT,
  RESULT_RIGHT_HESS,
} from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  COLUMN_BINS,
  COLUMN_CATEGORICAL,
  COLUMN_CODES,
  COLUMN_WIDE,
  ROW_BYTES,
  RUN_HEAVIER,
} from "../../src/whole-trees/layout";
import { columnOf, firstRowOf, run } from "./workspace";

/** The split that was loaded last. If it is numeric, the codes from the first to the last go right. */
let column: usize = 0;
export let wideCodes = false;
let categorical = false;
export let firstRight: usize = 0;
export let lastRight: usize = 0;

export function sendsMissingLeft(split: usize): bool {
  return word(run, RUN_HEAVIER) && getFloat(split, RESULT_MET_MISSING) === 0
    ? getFloat(split, RESULT_LEFT_HESS) > getFloat(split, RESULT_RIGHT_HESS)
    : getFloat(split, RESULT_MISSING_LEFT) !== 0;
}

/** Writes a byte for each code to `sides`: 1 if it goes right. */
export function loadSplit(sides: usize, split: usize): void {
  const record = columnOf(usize(getFloat(split, RESULT_FEATURE)));
  const bins = word(record, COLUMN_BINS);
  const count = usize(getFloat(split, RESULT_COUNT));
  categorical = word(record, COLUMN_CATEGORICAL) !== 0;
  const missingLeft = sendsMissingLeft(split);
  column = word(record, COLUMN_CODES);
  wideCodes = word(record, COLUMN_WIDE) !== 0;
  firstRight = count;
  lastRight = bins - usize(missingLeft);
  if (categorical) {
    const listed = i32(getFloat(split, RESULT_LISTED_RIGHT));
    fill(sides, sides + bins, 1 - listed);
    for (let i: usize = 0; i < count; i++)
      store<u8>(sides + load<u16>(split + (i << 1), RESULT_CODES * 8), listed);
  } else {
    fill(sides, sides + count, 0);
    fill(sides + count, sides + bins, 1);
  }
  store<u8>(sides + bins, !missingLeft);
}

// @inline
function fill(first: usize, end: usize, byte: i32): void {
  for (let at = first; at < end; at += 16) v128.store(at, i8x16.splat(i8(byte)));
}

/** The address of the split's codes in a page. */
// @inline
export function codesIn(page: usize): usize {
  return column + (firstRowOf(page) << usize(wideCodes));
}

// @inline
export function sideOf<Code>(row: usize, codes: usize, sides: usize): usize {
  return load<u8>(sides + usize(load<Code>(codes + row * sizeof<Code>())));
}

/** Writes a byte to `marks` for every eight row numbers: a bit for each, 1 if it goes right. */
// @inline
export function markSides(
  first: usize,
  end: usize,
  codes: usize,
  sides: usize,
  marks: usize,
): void {
  if (categorical && wideCodes) markListed<u16>(first, end, codes, sides, marks);
  else if (categorical) markListed<u8>(first, end, codes, sides, marks);
  else if (wideCodes) markRange<u16>(first, end, codes, marks);
  else markRange<u8>(first, end, codes, marks);
}

// @noinline
function markListed<Code>(
  first: usize,
  end: usize,
  codes: usize,
  sides: usize,
  marks: usize,
): void {
  let byte = marks;
  let rows = first;
  do {
    store<u8>(byte++, lookUpEight<Code>(rows, codes, sides));
    rows += 16;
  } while (rows < end);
}

// @noinline
function markRange<Code>(first: usize, end: usize, codes: usize, marks: usize): void {
  const firsts = i16x8.splat(i16(firstRight));
  const lasts = i16x8.splat(i16(lastRight));
  let byte = marks;
  let rows = first;
  do {
    store<u8>(byte++, compareEight<Code>(rows, codes, firsts, lasts));
    rows += 16;
  } while (rows < end);
}

// @inline
function codeAddress<Code>(rows: usize, lane: usize, codes: usize): usize {
  return codes + usize(load<u16>(rows + lane * ROW_BYTES)) * sizeof<Code>();
}

// @inline
function sideAddress<Code>(rows: usize, lane: usize, codes: usize, sides: usize): usize {
  return sides + usize(load<Code>(codeAddress<Code>(rows, lane, codes)));
}

// @inline
function lookUpEight<Code>(rows: usize, codes: usize, sides: usize): i32 {
  let found = v128.load8_lane(sideAddress<Code>(rows, 0, codes, sides), i8x16.splat(0), 0);
  found = v128.load8_lane(sideAddress<Code>(rows, 1, codes, sides), found, 1);
  found = v128.load8_lane(sideAddress<Code>(rows, 2, codes, sides), found, 2);
  found = v128.load8_lane(sideAddress<Code>(rows, 3, codes, sides), found, 3);
  found = v128.load8_lane(sideAddress<Code>(rows, 4, codes, sides), found, 4);
  found = v128.load8_lane(sideAddress<Code>(rows, 5, codes, sides), found, 5);
  found = v128.load8_lane(sideAddress<Code>(rows, 6, codes, sides), found, 6);
  found = v128.load8_lane(sideAddress<Code>(rows, 7, codes, sides), found, 7);
  return i8x16.bitmask(i16x8.shl(found, 7));
}

/** A one-byte code is read with the byte after it. */
// @inline
function compareEight<Code>(rows: usize, codes: usize, firsts: v128, lasts: v128): i32 {
  let found = v128.load32_zero(codeAddress<Code>(rows, 0, codes));
  found = v128.load16_lane(codeAddress<Code>(rows, 1, codes), found, 1);
  found = v128.load16_lane(codeAddress<Code>(rows, 2, codes), found, 2);
  found = v128.load16_lane(codeAddress<Code>(rows, 3, codes), found, 3);
  found = v128.load16_lane(codeAddress<Code>(rows, 4, codes), found, 4);
  found = v128.load16_lane(codeAddress<Code>(rows, 5, codes), found, 5);
  found = v128.load16_lane(codeAddress<Code>(rows, 6, codes), found, 6);
  found = v128.load16_lane(codeAddress<Code>(rows, 7, codes), found, 7);
  if (sizeof<Code>() === 1) found = i16x8.shr_u(i16x8.shl(found, 8), 8);
  return i16x8.bitmask(i16x8.eq(found, i16x8.min_u(i16x8.max_u(found, firsts), lasts)));
}
