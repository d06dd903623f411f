// Turns a block's category codes into the columns that categorical splits read.
import { word } from "../node_modules/@gbt/model/kernels/splits";
import {
  BLOCK_ROWS,
  LOOKUP_CODES,
  LOOKUP_COLUMNS,
  LOOKUP_TABLE,
  LOOKUP_TABLE_BYTES,
  VECTOR_CODES,
} from "../src/layout";

// @noinline
export function lookUp(forest: usize, lookup: usize, ranks: usize, rows: usize): void {
  const table = forest + word(lookup, LOOKUP_TABLE);
  const short = word(lookup, LOOKUP_TABLE_BYTES) <= usize(VECTOR_CODES);
  let codes = ranks + word(lookup, LOOKUP_CODES);
  let at = ranks + word(lookup, LOOKUP_COLUMNS);
  for (const end = at + rows; at < end; at += 16, codes += 32) {
    // Doubling a byte brings the next split's bit to its sign.
    let bits = short
      ? i8x16.swizzle(
          v128.load(table),
          i8x16.narrow_i16x8_u(v128.load(codes), v128.load(codes, 16)),
        )
      : gather(table, codes);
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
}

// @inline
function gather(table: usize, codes: usize): v128 {
  return v128.shuffle<u64>(gatherEight(table, codes), gatherEight(table, codes + 16), 0, 2);
}

// @inline
function gatherEight(table: usize, codes: usize): v128 {
  let bytes = v128.load32_zero(table + load<u16>(codes));
  bytes = v128.load8_lane(table + load<u16>(codes, 2), bytes, 1);
  bytes = v128.load8_lane(table + load<u16>(codes, 4), bytes, 2);
  bytes = v128.load8_lane(table + load<u16>(codes, 6), bytes, 3);
  bytes = v128.load8_lane(table + load<u16>(codes, 8), bytes, 4);
  bytes = v128.load8_lane(table + load<u16>(codes, 10), bytes, 5);
  bytes = v128.load8_lane(table + load<u16>(codes, 12), bytes, 6);
  return v128.load8_lane(table + load<u16>(codes, 14), bytes, 7);
}
