// The row-major copy of the bins. A node with few rows, far apart, would miss the cache once per row
// and group in the pages; in the copy, a row's cells are one or two cache lines.

import { word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  CELL_BYTES,
  DATA_PAGE_ROWS,
  DATA_PAGES,
  DATA_ROW_BYTES,
  DATA_ROW_COPY,
} from "../../src/layout";

/** Rows are taken in blocks that stay in cache while each group is written to them. */
const BLOCK_ROWS: usize = 32;

/** Fills the copy of one page. */
export function copyRows(_scratch: usize, data: usize, page: usize, groups: usize): void {
  const pageRows = word(data, DATA_PAGE_ROWS);
  const rowBytes = word(data, DATA_ROW_BYTES);
  const cells = word(word(data, DATA_PAGES), i32(page));
  const copy = word(data, DATA_ROW_COPY) + page * pageRows * rowBytes;
  for (let block: usize = 0; block < pageRows; block += BLOCK_ROWS) {
    for (let group: usize = 0; group < groups; group++) {
      for (let row = block; row < block + BLOCK_ROWS; row++) {
        const cell = load<u32>(cells + (group * pageRows + row) * CELL_BYTES);
        store<u32>(copy + row * rowBytes + group * CELL_BYTES, cell);
      }
    }
  }
}

/**
 * Reads `bytes` from `offset` on in each of `count` rows, whose addresses are at `rows`, and writes
 * them as one column of cells per group, `stride` apart. Takes four rows and four groups at a time.
 */
export function fetchColumns(
  rows: usize,
  count: usize,
  offset: usize,
  bytes: usize,
  columns: usize,
  stride: usize,
): void {
  const last = (count - 1) << 2;
  for (let at: usize = 0; at <= last; at += 16) {
    const rowA = load<usize>(rows + at) + offset;
    const rowB = load<usize>(rows + min(last, at + 4)) + offset;
    const rowC = load<usize>(rows + min(last, at + 8)) + offset;
    const rowD = load<usize>(rows + min(last, at + 12)) + offset;
    for (
      let byte: usize = 0, column = columns + at;
      byte < bytes;
      byte += 16, column += 4 * stride
    ) {
      const a = v128.load(rowA + byte);
      const b = v128.load(rowB + byte);
      const c = v128.load(rowC + byte);
      const d = v128.load(rowD + byte);
      const lowAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
      const lowCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
      const highAB = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
      const highCD = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
      v128.store(column, v128.shuffle<u64>(lowAB, lowCD, 0, 2));
      v128.store(column + stride, v128.shuffle<u64>(lowAB, lowCD, 1, 3));
      v128.store(column + 2 * stride, v128.shuffle<u64>(highAB, highCD, 0, 2));
      v128.store(column + 3 * stride, v128.shuffle<u64>(highAB, highCD, 1, 3));
    }
  }
}
