// AssemblyScript. `pairs` holds a float32 gradient and hessian for each row.

import { randomBits } from "../node_modules/@gbt/core/kernels/random";

export { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";
export { walkRows } from "../node_modules/@gbt/model/kernels/walk";
export { addByLeaf, sumByLeaf } from "./leaves";
export { logisticLink, softmaxLink } from "./link";

const PAIR_BYTES: usize = 8;

/**
 * Zeroes the pair of each row whose draw, as an integer, is above `lastKept`.
 * `offset` is the first row's global index. May run over to a multiple of four rows.
 */
export function sampleRows(
  _scratch: usize,
  pairs: usize,
  rows: usize,
  offset: u32,
  key: u32,
  lastKept: u32,
): void {
  let indices = i32x4.add(i32x4.splat(offset), i32x4(0, 1, 2, 3));
  let at = pairs;
  do {
    const kept = i32x4.le_u(randomBits(i32x4.splat(key), indices), i32x4.splat(lastKept));
    v128.store(at, v128.and(v128.load(at), i64x2.extend_low_i32x4_s(kept)));
    v128.store(at, v128.and(v128.load(at, 16), i64x2.extend_high_i32x4_s(kept)), 16);
    indices = i32x4.add(indices, i32x4.splat(4));
    at += 4 * PAIR_BYTES;
  } while (at < pairs + rows * PAIR_BYTES);
}
