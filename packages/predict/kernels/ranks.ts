// Fills the columns of ranks for one block of rows.
import { word } from "../node_modules/@gbt/model/kernels/splits";
import {
  BLOCK_ROWS,
  FAN_OUT,
  FOREST_FIRST_RULERS,
  FOREST_RULER_COUNT,
  FOREST_RULERS,
  NEVER_RIGHT,
  RANK_BIAS,
  RULER_CUTS_AT,
  RULER_FEATURE,
  RULER_INDEXED,
  RULER_WORDS,
} from "../src/layout";

const GROUP_BYTES: usize = FAN_OUT * 4;
export const RULER_BYTES: usize = 2 * BLOCK_ROWS;

/** How many of a group's thresholds are at or below the value in all four lanes. */
// @inline
function reached(group: usize, value: v128): usize {
  const first = i16x8.narrow_i32x4_s(
    f32x4.le(v128.load(group, 0), value),
    f32x4.le(v128.load(group, 16), value),
  );
  const second = i16x8.narrow_i32x4_s(
    f32x4.le(v128.load(group, 32), value),
    f32x4.le(v128.load(group, 48), value),
  );
  return popcnt(i8x16.bitmask(i8x16.narrow_i16x8_s(first, second)));
}

// @inline
function rankOf(value: f32, cuts: usize, indexed: bool): i32 {
  const lanes = f32x4.splat(value);
  let rank = reached(cuts, lanes);
  if (indexed) rank = rank * FAN_OUT + reached(cuts + (rank + 1) * GROUP_BYTES, lanes);
  return Number.isNaN(value) ? NEVER_RIGHT : i32(rank) - RANK_BIAS;
}

// @inline
function rulerAt(forest: usize, index: usize): usize {
  return forest + word(forest, FOREST_RULERS) + index * RULER_WORDS * 4;
}

// @inline
function rankBy(forest: usize, ruler: usize, value: f32): i32 {
  return rankOf(value, forest + word(ruler, RULER_CUTS_AT), word(ruler, RULER_INDEXED) !== 0);
}

export function rankDense(
  ranks: usize,
  forest: usize,
  values: usize,
  columns: usize,
  rows: usize,
): void {
  for (let index: usize = 0; index < word(forest, FOREST_RULER_COUNT); index++) {
    const ruler = rulerAt(forest, index);
    const cuts = forest + word(ruler, RULER_CUTS_AT);
    const indexed = word(ruler, RULER_INDEXED) !== 0;
    const column = ranks + index * RULER_BYTES;
    let cell = values + (word(ruler, RULER_FEATURE) << 2);
    for (let at = column; at < column + rows; at++, cell += columns << 2)
      store<i8>(at, rankOf(load<f32>(cell), cuts, indexed));
  }
}

export function rankSparse(
  ranks: usize,
  forest: usize,
  values: usize,
  offsets: usize,
  indices: usize,
  absent: f32,
  rows: usize,
): void {
  for (let index: usize = 0; index < word(forest, FOREST_RULER_COUNT); index++) {
    const usual = i8x16.splat(i8(rankBy(forest, rulerAt(forest, index), absent)));
    for (let row: usize = 0; row < rows; row += 16)
      v128.store(ranks + index * RULER_BYTES + row, usual);
  }
  const firstRulers = forest + word(forest, FOREST_FIRST_RULERS);
  for (let row: usize = 0; row < rows; row++) {
    for (
      let entry = word(offsets, i32(row)), end = word(offsets, i32(row) + 1);
      entry < end;
      entry++
    ) {
      const own = firstRulers + (load<usize>(indices + (entry << 2)) << 2);
      for (let index = word(own, 0); index < word(own, 1); index++)
        store<i8>(
          ranks + index * RULER_BYTES + row,
          rankBy(forest, rulerAt(forest, index), load<f32>(values + (entry << 2))),
        );
    }
  }
}

/** Makes each ruler's second column from its first. */
export function shiftRanks(ranks: usize, rulers: usize, rows: usize): void {
  const one = i8x16.splat(1);
  for (let column = ranks; column < ranks + rulers * RULER_BYTES; column += RULER_BYTES) {
    for (let at = column; at < column + rows; at += 16)
      v128.store(at, i8x16.add(v128.load(at), one), BLOCK_ROWS);
  }
}
