// Arranges a table's codes before any tree is grown.
import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  COPY_FROM,
  COPY_FROM_STRIDE,
  COPY_MASK,
  COPY_OFFSET,
  COPY_TO,
  COPY_TO_STRIDE,
  COPY_WIDE,
  COPY_WORDS,
} from "../../src/whole-trees/layout";

/** Rows are taken in blocks that stay in cache while each column is copied. */
const BLOCK_ROWS: usize = 512;

/** Does what `count` copy records say, for some rows. */
export function copyCodes(
  _scratch: usize,
  copies: usize,
  count: usize,
  fromRow: usize,
  toRow: usize,
  rows: usize,
): void {
  for (let first: usize = 0; first < rows; first += BLOCK_ROWS) {
    for (let index: usize = 0; index < count; index++)
      copyColumn(
        recordAt(copies, index, COPY_WORDS),
        fromRow + first,
        toRow + first,
        min(BLOCK_ROWS, rows - first),
      );
  }
}

// @noinline
function copyColumn(copy: usize, fromRow: usize, toRow: usize, rows: usize): void {
  const fromStride = word(copy, COPY_FROM_STRIDE);
  const toStride = word(copy, COPY_TO_STRIDE);
  const offset = word(copy, COPY_OFFSET);
  const mask = word(copy, COPY_MASK);
  let from = word(copy, COPY_FROM) + fromRow * fromStride;
  let to = word(copy, COPY_TO) + toRow * toStride;
  const end = to + rows * toStride;
  if (word(copy, COPY_WIDE))
    for (; to < end; to += toStride, from += fromStride)
      store<u16>(to, (usize(load<u16>(from)) & mask) + offset);
  else for (; to < end; to += toStride, from += fromStride) store<u8>(to, load<u8>(from));
}

/**
 * Numbers the pairs of codes that two one-byte columns have in their rows, and writes those numbers
 * to `joint`. `found` gets their count as a u16, or 0 if there are over `most`, and then each pair's bytes.
 * Scratch holds a u16 for each possible pair: its number plus one.
 */
export function joinCodes(
  scratch: usize,
  first: usize,
  firstCodes: usize,
  second: usize,
  secondCodes: usize,
  rows: usize,
  most: usize,
  joint: usize,
  found: usize,
): void {
  for (let at: usize = 0; at < 2 * firstCodes * secondCodes; at += 16)
    v128.store(scratch + at, i64x2.splat(0));
  store<u16>(found, 0);
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const a = usize(load<u8>(first + row));
    const b = usize(load<u8>(second + row));
    const known = scratch + ((a * secondCodes + b) << 1);
    if (load<u16>(known) === 0) {
      if (++count > most) return;
      store<u16>(known, count);
      store<u16>(found + (count << 1), a | (b << 8));
    }
    store<u8>(joint + row, load<u16>(known) - 1);
  }
  store<u16>(found, count);
}
