// AssemblyScript. `pairs` holds a plane for each output, with a float32 gradient and hessian for each row.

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
