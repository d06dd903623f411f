// Turns a block's category codes into the columns that categorical splits read.
import { word } from "../node_modules/@gbt/model/kernels/splits";
import {
  BLOCK_ROWS,
  LOOKUP_CODES,
  LOOKUP_COLUMNS,
  LOOKUP_TABLE,
  LOOKUP_TABLE_LENGTH,
  VECTOR_CODES,
} from "../src/ranked/layout";

// @noinline
export function lookUp(forest: usize, lookup: usize, ranks: usize, rows: usize): void {
  const table = forest + word(lookup, LOOKUP_TABLE);
  let codes = ranks + word(lookup, LOOKUP_CODES);
  let at = ranks + word(lookup, LOOKUP_COLUMNS);
  const end = at + rows;
  if (word(lookup, LOOKUP_TABLE_LENGTH) <= usize(VECTOR_CODES)) {
    const high = highBytes(v128.load(table), v128.load(table, 16));
    const low = lowBytes(v128.load(table), v128.load(table, 16));
    for (; at < end; at += 16, codes += 32) {
      const places = i8x16.narrow_i16x8_u(v128.load(codes), v128.load(codes, 16));
      spread(at, i8x16.swizzle(high, places));
      spread(at + 8 * BLOCK_ROWS, i8x16.swizzle(low, places));
    }
  }
  for (; at < end; at += 16, codes += 32) {
    const first = gather(table, codes);
    const second = gather(table, codes + 16);
    spread(at, highBytes(first, second));
    spread(at + 8 * BLOCK_ROWS, lowBytes(first, second));
  }
}

// @inline
function highBytes(first: v128, second: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.shr_u(first, 8), i16x8.shr_u(second, 8));
}

// @inline
function lowBytes(first: v128, second: v128): v128 {
  return highBytes(i16x8.shl(first, 8), i16x8.shl(second, 8));
}

/** Fills sixteen rows of eight columns. Doubling a byte brings the next split's bit to its sign. */
// @inline
function spread(at: usize, bytes: v128): void {
  let bits = bytes;
  v128.store(at, bits);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 2 * BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 3 * BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 4 * BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 5 * BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 6 * BLOCK_ROWS);
  bits = i8x16.add(bits, bits);
  v128.store(at, bits, 7 * BLOCK_ROWS);
}

// @inline
function entryOf(table: usize, codes: usize, row: usize): usize {
  return table + (usize(load<u16>(codes + 2 * row)) << 1);
}

/** The entries of eight rows. */
// @inline
function gather(table: usize, codes: usize): v128 {
  let entries = v128.load32_zero(entryOf(table, codes, 0));
  entries = v128.load16_lane(entryOf(table, codes, 1), entries, 1);
  entries = v128.load16_lane(entryOf(table, codes, 2), entries, 2);
  entries = v128.load16_lane(entryOf(table, codes, 3), entries, 3);
  entries = v128.load16_lane(entryOf(table, codes, 4), entries, 4);
  entries = v128.load16_lane(entryOf(table, codes, 5), entries, 5);
  entries = v128.load16_lane(entryOf(table, codes, 6), entries, 6);
  return v128.load16_lane(entryOf(table, codes, 7), entries, 7);
}
