import {
  CELL_BYTES,
  FEATURE_BINS,
  FEATURE_CATEGORICAL,
  FEATURE_CODE_BYTES,
  FEATURE_COLUMN,
  FEATURE_CUTS,
  FEATURE_SEARCH,
  FEATURE_WORDS,
} from "../src/layout";
import { isMissing, recordAt, word } from "./records";

/** Rows are taken in blocks that stay in cache while each feature is read from them. */
const BLOCK_ROWS: usize = 128;

/** Writes the codes of row-major values. `cells` is the first row's cell in its page's group 0. */
export function binRows(
  scratch: usize,
  values: usize,
  rows: usize,
  columns: usize,
  features: usize,
  cells: usize,
): void {
  const stride = columns << 2;
  // One feature of a block, and its codes, as arrays of four-byte entries.
  const column = scratch;
  const codes = scratch + (BLOCK_ROWS << 2);
  for (let block: usize = 0; block < rows; block += BLOCK_ROWS) {
    const bytes = min(BLOCK_ROWS, rows - block) << 2;
    for (let index: usize = 0; index < columns; index++) {
      const feature = recordAt(features, index, FEATURE_WORDS);
      for (let at: usize = 0, cell = values + block * stride + (index << 2); at < bytes; at += 4) {
        store<u32>(column + at, load<u32>(cell));
        cell += stride;
      }
      if (word(feature, FEATURE_CATEGORICAL)) copyCodes(column, bytes, codes);
      else searchCuts(column, bytes, word(feature, FEATURE_CUTS), word(feature, FEATURE_SEARCH), codes);
      storeCodes(feature, column, codes, bytes, cells + block * CELL_BYTES);
    }
  }
}

function copyCodes(column: usize, bytes: usize, codes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(codes + at, i32x4.trunc_sat_f32x4_s(v128.load(column + at)));
  }
}

/** One step of a binary search without branches: `cut` moves on if the value is at or above the probe. */
// @inline
function advance(cut: usize, step: usize, value: f32): usize {
  return cut + (step & -usize(value >= load<f32>(cut + step - 4)));
}

/** A value's code is the number of cuts at or below it. Four searches overlap their loads. */
function searchCuts(column: usize, bytes: usize, cuts: usize, size: usize, codes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const a = load<f32>(column + at, 0);
    const b = load<f32>(column + at, 4);
    const c = load<f32>(column + at, 8);
    const d = load<f32>(column + at, 12);
    let cutA = cuts;
    let cutB = cuts;
    let cutC = cuts;
    let cutD = cuts;
    for (let step = size << 1; step >= 4; step >>= 1) {
      cutA = advance(cutA, step, a);
      cutB = advance(cutB, step, b);
      cutC = advance(cutC, step, c);
      cutD = advance(cutD, step, d);
    }
    store<u32>(codes + at, (cutA - cuts) >> 2, 0);
    store<u32>(codes + at, (cutB - cuts) >> 2, 4);
    store<u32>(codes + at, (cutC - cuts) >> 2, 8);
    store<u32>(codes + at, (cutD - cuts) >> 2, 12);
  }
}

/** No code exceeds BINS, whatever the values hold, so none can reach outside its histogram. */
function storeCodes(feature: usize, column: usize, codes: usize, bytes: usize, cells: usize): void {
  const missing = word(feature, FEATURE_BINS);
  const target = cells + word(feature, FEATURE_COLUMN);
  const narrow = word(feature, FEATURE_CODE_BYTES) === 1;
  for (let at: usize = 0; at < bytes; at += 4) {
    const code = select(missing, min<usize>(missing, load<u32>(codes + at)), isMissing(load<f32>(column + at)));
    if (narrow) store<u8>(target + at, code);
    else store<u16>(target + at, code);
  }
}
