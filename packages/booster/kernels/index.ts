// AssemblyScript. `pairs` holds a float32 gradient and hessian for each row.

import { randomBits } from "../node_modules/@gbt/core/kernels/random";

export { walkRows } from "../node_modules/@gbt/model/kernels/walk";
export { addByLeaf, sumByLeaf } from "./leaves";
export { logisticLink, softmaxLink } from "./link";

const PAIR_BYTES: usize = 8;

/**
 * Writes each output's largest |gradient| and |hessian| to `out`, as float32. Magnitudes order as their
 * bits do, with infinity and then NaN above all others, so a bad value always shows in the result.
 */
export function findPeaks(
  _scratch: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
  out: usize,
): void {
  const magnitude = i32x4.splat(i32.MAX_VALUE);
  for (let output: usize = 0; output < outputs; output++) {
    let at = pairs + output * planeBytes;
    const end = at + rows * PAIR_BYTES;
    let peaks = i32x4.splat(0);
    for (; (end - at) % 32; at += PAIR_BYTES)
      peaks = i32x4.max_s(peaks, v128.and(v128.load64_zero(at), magnitude));
    for (; at < end; at += 32) {
      const first = v128.and(v128.load(at), magnitude);
      peaks = i32x4.max_s(peaks, i32x4.max_s(first, v128.and(v128.load(at, 16), magnitude)));
    }
    peaks = i32x4.max_s(peaks, v128.shuffle<u64>(peaks, peaks, 1, 1));
    v128.store64_lane(out + output * PAIR_BYTES, peaks, 0);
  }
}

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
