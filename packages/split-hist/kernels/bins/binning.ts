import { isMissing, recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  CELL_BYTES,
  FAN_OUT,
  FEATURE_BINS,
  FEATURE_CATEGORICAL,
  FEATURE_CODE_BYTES,
  FEATURE_COLUMN,
  FEATURE_CUT_LEVELS,
  FEATURE_CUT_TREE,
  FEATURE_WORDS,
} from "../../src/layout";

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
      else
        searchCuts(
          column,
          bytes,
          word(feature, FEATURE_CUT_TREE),
          word(feature, FEATURE_CUT_LEVELS),
          codes,
        );
      storeCodes(feature, column, codes, bytes, cells + block * CELL_BYTES);
    }
  }
}

function copyCodes(column: usize, bytes: usize, codes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(codes + at, i32x4.trunc_sat_f32x4_s(v128.load(column + at)));
  }
}

/** A value's code is the number of cuts at or below it. Each level compares sixteen at once. */
function searchCuts(column: usize, bytes: usize, tree: usize, levels: usize, codes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(codes + at, i32x4.splat(0));
  let level = tree;
  let levelBytes: usize = FAN_OUT * 4;
  for (let left = levels; left > 0; left--) {
    for (let at: usize = 0; at < bytes; at += 4) {
      const value = v128.load32_splat(column + at);
      const first = load<usize>(codes + at) * FAN_OUT;
      const cuts = level + (first << 2);
      const reached = i8x16.narrow_i16x8_s(
        i16x8.narrow_i32x4_s(
          f32x4.le(v128.load(cuts, 0), value),
          f32x4.le(v128.load(cuts, 16), value),
        ),
        i16x8.narrow_i32x4_s(
          f32x4.le(v128.load(cuts, 32), value),
          f32x4.le(v128.load(cuts, 48), value),
        ),
      );
      // The last of the sixteen is never passed, unless by an infinity.
      store<u32>(codes + at, first + popcnt(i8x16.bitmask(reached) & 0x7fff));
    }
    level += levelBytes;
    levelBytes *= FAN_OUT;
  }
}

/** No code exceeds BINS, whatever the values hold, so none can reach outside its histogram. */
function storeCodes(feature: usize, column: usize, codes: usize, bytes: usize, cells: usize): void {
  const missing = word(feature, FEATURE_BINS);
  const target = cells + word(feature, FEATURE_COLUMN);
  const narrow = word(feature, FEATURE_CODE_BYTES) === 1;
  for (let at: usize = 0; at < bytes; at += 4) {
    const code = select(
      missing,
      min<usize>(missing, load<u32>(codes + at)),
      isMissing(load<f32>(column + at)),
    );
    if (narrow) store<u8>(target + at, code);
    else store<u16>(target + at, code);
  }
}
