// Fills the columns of ranks for one block of rows.
import { UNSEEN_MISSING, UNSEEN_TRUNCATED, word } from "../node_modules/@gbt/model/kernels/splits";
import {
  BLOCK_ROWS,
  CUT_LIST_CUTS_AT,
  CUT_LIST_FEATURE,
  CUT_LIST_INDEXED,
  CUT_LIST_LEVELS,
  CUT_LIST_LISTED,
  CUT_LIST_WORDS,
  CUT_LIST_ZERO_BAND,
  FAN_OUT,
  FOREST_CUT_LIST_COUNT,
  FOREST_CUT_LISTS,
  FOREST_FIRST_CUT_LISTS,
  FOREST_UNSEEN,
  NEVER_RIGHT,
  RANK_BIAS,
} from "../src/ranked/layout";

const GROUP_BYTES: usize = FAN_OUT * 4;
const CUT_LIST_BYTES: usize = 2 * BLOCK_ROWS;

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
function rankOf(value: f32, cuts: usize, indexed: bool, zeroBand: f32): i32 {
  const lanes = f32x4.splat(value);
  let rank = reached(cuts, lanes);
  if (indexed) rank = rank * FAN_OUT + reached(cuts + (rank + 1) * GROUP_BYTES, lanes);
  return select(i32(rank) - RANK_BIAS, NEVER_RIGHT, abs(value) > zeroBand);
}

// @inline
function codeOf(value: f32, levels: f32, listed: usize, unseen: i32): usize {
  const whole = trunc(value);
  const known = (unseen === UNSEEN_TRUNCATED ? whole : value) >= 0 && whole < levels;
  if (known && (whole === value || unseen !== UNSEEN_MISSING))
    return whole < f32(listed) ? usize(i32(whole)) : listed + 1;
  return listed + usize(unseen !== UNSEEN_MISSING && !Number.isNaN(value));
}

// @inline
function cutListAt(forest: usize, index: usize): usize {
  return forest + word(forest, FOREST_CUT_LISTS) + index * CUT_LIST_WORDS * 4;
}

/** Fills a cut list's column for some rows, whose values are `stride` bytes apart. */
// @noinline
function rankRows(
  forest: usize,
  cutList: usize,
  column: usize,
  first: usize,
  end: usize,
  values: usize,
  stride: usize,
): void {
  const listed = word(cutList, CUT_LIST_LISTED);
  let cell = values;
  if (listed) {
    const levels = f32(word(cutList, CUT_LIST_LEVELS));
    const unseen = i32(word(forest, FOREST_UNSEEN));
    for (let row = first; row < end; row++, cell += stride)
      store<u16>(column + (row << 1), codeOf(load<f32>(cell), levels, listed, unseen));
    return;
  }
  const cuts = forest + word(cutList, CUT_LIST_CUTS_AT);
  const indexed = word(cutList, CUT_LIST_INDEXED) !== 0;
  const zeroBand = load<f32>(cutList, CUT_LIST_ZERO_BAND * 4);
  for (let at = column + first; at < column + end; at++, cell += stride)
    store<i8>(at, rankOf(load<f32>(cell), cuts, indexed, zeroBand));
}

export function rankDense(
  ranks: usize,
  forest: usize,
  values: usize,
  columns: usize,
  rows: usize,
): void {
  for (let index: usize = 0; index < word(forest, FOREST_CUT_LIST_COUNT); index++) {
    const cutList = cutListAt(forest, index);
    const first = values + (word(cutList, CUT_LIST_FEATURE) << 2);
    rankRows(forest, cutList, ranks + index * CUT_LIST_BYTES, 0, rows, first, columns << 2);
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
  for (let index: usize = 0; index < word(forest, FOREST_CUT_LIST_COUNT); index++) {
    const cutList = cutListAt(forest, index);
    const column = ranks + index * CUT_LIST_BYTES;
    store<f32>(column, absent);
    rankRows(forest, cutList, column, 0, 1, column, 0);
    const usual = word(cutList, CUT_LIST_LISTED)
      ? v128.load16_splat(column)
      : v128.load8_splat(column);
    for (let at: usize = 0; at < rows << 1; at += 16) v128.store(column + at, usual);
  }
  const firstCutLists = forest + word(forest, FOREST_FIRST_CUT_LISTS);
  for (let row: usize = 0; row < rows; row++) {
    for (
      let entry = word(offsets, i32(row)), end = word(offsets, i32(row) + 1);
      entry < end;
      entry++
    ) {
      const own = firstCutLists + (load<usize>(indices + (entry << 2)) << 2);
      for (let index = word(own, 0); index < word(own, 1); index++)
        rankRows(
          forest,
          cutListAt(forest, index),
          ranks + index * CUT_LIST_BYTES,
          row,
          row + 1,
          values + (entry << 2),
          0,
        );
    }
  }
}

/** Makes each numeric cut list's second column from its first, and fills the last vector of codes with valid ones. */
export function completeRanks(ranks: usize, forest: usize, rows: usize): void {
  const one = i8x16.splat(1);
  for (let index: usize = 0; index < word(forest, FOREST_CUT_LIST_COUNT); index++) {
    const column = ranks + index * CUT_LIST_BYTES;
    if (word(cutListAt(forest, index), CUT_LIST_LISTED))
      for (let row = rows; row % 16; row++) store<u16>(column + (row << 1), 0);
    else
      for (let at = column; at < column + rows; at += 16)
        v128.store(at, i8x16.add(v128.load(at), one), BLOCK_ROWS);
  }
}
