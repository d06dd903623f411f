// The innermost loops. `pairs` holds two i64 a row, and `cells` a word a row: added to `column`, it
// is the address of the row's codes.
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/scoring/layout";

// @inline
export function accumulate(entry: usize, pair: v128): void {
  v128.store(entry, i64x2.add(v128.load(entry), pair));
}

// @inline
function accumulateCell(cell: usize, pair: v128, a: usize, b: usize, c: usize, d: usize): void {
  accumulate(a + usize(load<u8>(cell, 0)) * ENTRY_BYTES, pair);
  accumulate(b + usize(load<u8>(cell, 1)) * ENTRY_BYTES, pair);
  accumulate(c + usize(load<u8>(cell, 2)) * ENTRY_BYTES, pair);
  accumulate(d + usize(load<u8>(cell, 3)) * ENTRY_BYTES, pair);
}

export function sweepGroup(
  pairs: usize,
  cells: usize,
  end: usize,
  column: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
): void {
  let pair = pairs;
  let cell = cells;
  for (; cell + 16 <= end; cell += 16, pair += 64) {
    accumulateCell(column + load<u32>(cell, 0), v128.load(pair, 0), a, b, c, d);
    accumulateCell(column + load<u32>(cell, 4), v128.load(pair, 16), a, b, c, d);
    accumulateCell(column + load<u32>(cell, 8), v128.load(pair, 32), a, b, c, d);
    accumulateCell(column + load<u32>(cell, 12), v128.load(pair, 48), a, b, c, d);
  }
  for (; cell < end; cell += 4, pair += 16) {
    accumulateCell(column + load<u32>(cell), v128.load(pair), a, b, c, d);
  }
}

export function sweepFeature(
  pairs: usize,
  cells: usize,
  end: usize,
  column: usize,
  entries: usize,
  mask: usize,
): void {
  for (let cell = cells, pair = pairs; cell < end; cell += 4, pair += 16) {
    const code = usize(load<u16>(column + load<u32>(cell))) & mask;
    accumulate(entries + code * ENTRY_BYTES, v128.load(pair));
  }
}
