// Draws rows. A row that is not drawn gets a zero pair in every plane. `offset` is the first row's
// global index, and `sizes` has a float32 for each row. All may run over to a multiple of four rows.
import { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";
import { randomBits } from "../node_modules/@gbt/core/kernels/random";

const PAIR_BYTES: usize = 8;
/** How much a hessian counts in a row's size, beside its gradient. */
const HESSIAN_SHARE: f32 = 0.1;
/** 2²³. Added to a smaller whole number, it leaves that in the mantissa. */
const CARRIER: f32 = 8388608;

/** Draws each row whose draw, as an integer, is at most `lastKept`. */
export function sampleRows(
  _scratch: usize,
  pairs: usize,
  planeBytes: usize,
  outputs: usize,
  rows: usize,
  offset: u32,
  key: u32,
  lastKept: u32,
): void {
  let indices = i32x4.add(i32x4.splat(offset), i32x4(0, 1, 2, 3));
  const end = pairs + outputs * planeBytes;
  let first = pairs;
  do {
    const kept = i32x4.le_u(randomBits(i32x4.splat(key), indices), i32x4.splat(lastKept));
    let at = first;
    do {
      v128.store(at, v128.and(v128.load(at), i64x2.extend_low_i32x4_s(kept)));
      v128.store(at, v128.and(v128.load(at, 16), i64x2.extend_high_i32x4_s(kept)), 16);
      at += planeBytes;
    } while (at < end);
    indices = i32x4.add(indices, i32x4.splat(4));
    first += 4 * PAIR_BYTES;
  } while (first < pairs + rows * PAIR_BYTES);
}

/** Writes each row's √Σ(g² + 0.1h²) times `factor`, which keeps the squares in range. Then calls `sumSizes`. */
export function measureRows(
  scratch: usize,
  pairs: usize,
  planeBytes: usize,
  outputs: usize,
  rows: usize,
  factor: f32,
  sizes: usize,
  limit: f32,
  scale: f32,
  out: usize,
): void {
  const factors = f32x4.splat(factor);
  const share = f32x4.splat(HESSIAN_SHARE);
  const end = pairs + outputs * planeBytes;
  for (let row: usize = 0; row < rows; row += 4) {
    let squares = f32x4.splat(0);
    let at = pairs + row * PAIR_BYTES;
    do {
      const low = f32x4.mul(v128.load(at), factors);
      const high = f32x4.mul(v128.load(at, 16), factors);
      const grad = v128.shuffle<u32>(low, high, 0, 2, 4, 6);
      const hess = v128.shuffle<u32>(low, high, 1, 3, 5, 7);
      const own = f32x4.add(f32x4.mul(grad, grad), f32x4.mul(share, f32x4.mul(hess, hess)));
      squares = f32x4.add(squares, own);
      at += planeBytes;
    } while (at < end);
    v128.store(sizes + (row << 2), f32x4.sqrt(squares));
  }
  for (let row = rows; row % 4; row++) store<f32>(sizes + (row << 2), 0);
  sumSizes(scratch, sizes, rows, limit, scale, out);
}

/** Writes two i64: how many sizes reach the limit, and the sum of the others times `scale`, each rounded up to below 2²³. */
export function sumSizes(
  _scratch: usize,
  sizes: usize,
  rows: usize,
  limit: f32,
  scale: f32,
  out: usize,
): void {
  const carrier = f32x4.splat(CARRIER);
  let counts = i32x4.splat(0);
  let sums = i64x2.splat(0);
  for (let at = sizes; at < sizes + (rows << 2); at += 16) {
    const four = v128.load(at);
    const reach = f32x4.ge(four, f32x4.splat(limit));
    const scaled = f32x4.ceil(f32x4.mul(v128.andnot(four, reach), f32x4.splat(scale)));
    const whole = i32x4.sub(f32x4.add(scaled, carrier), carrier);
    counts = i32x4.sub(counts, reach);
    sums = i64x2.add(sums, i64x2.extend_low_i32x4_u(foldHalves(whole)));
  }
  counts = foldHalves(counts);
  store<i64>(out, i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1));
  store<i64>(out, i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1), 8);
}

// @inline
function foldHalves(words: v128): v128 {
  return i32x4.add(words, v128.shuffle<u32>(words, words, 2, 3, 0, 1));
}

/** Draws each row with the chance min(1, size ÷ limit), and divides its pairs by that. Then calls `findPeaks`. */
export function drawBySize(
  scratch: usize,
  pairs: usize,
  planeBytes: usize,
  outputs: usize,
  rows: usize,
  offset: u32,
  key: u32,
  sizes: usize,
  limit: f32,
  peaks: usize,
): void {
  const limits = f32x4.splat(limit);
  const one = f32x4.splat(1);
  const end = pairs + outputs * planeBytes;
  let indices = i32x4.add(i32x4.splat(offset), i32x4(0, 1, 2, 3));
  for (let row: usize = 0; row < rows; row += 4) {
    // The middle of one of 2²³ equal parts of (0, 1).
    const bits = v128.or(i32x4.shr_u(randomBits(i32x4.splat(key), indices), 9), one);
    const draws = f32x4.sub(bits, f32x4.splat(1 - 0.5 / CARRIER));
    const four = v128.load(sizes + (row << 2));
    const kept = f32x4.lt(f32x4.mul(draws, limits), four);
    const factors = f32x4.pmax(one, f32x4.div(limits, four));
    const lowFactors = v128.shuffle<u32>(factors, factors, 0, 0, 1, 1);
    const highFactors = v128.shuffle<u32>(factors, factors, 2, 2, 3, 3);
    let at = pairs + row * PAIR_BYTES;
    do {
      const low = f32x4.mul(v128.load(at), lowFactors);
      const high = f32x4.mul(v128.load(at, 16), highFactors);
      v128.store(at, v128.and(low, i64x2.extend_low_i32x4_s(kept)));
      v128.store(at, v128.and(high, i64x2.extend_high_i32x4_s(kept)), 16);
      at += planeBytes;
    } while (at < end);
    indices = i32x4.add(indices, i32x4.splat(4));
  }
  findPeaks(scratch, pairs, planeBytes, rows, outputs, peaks);
}
