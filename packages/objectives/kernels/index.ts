// AssemblyScript. Each kernel here has the signature and layout that `Accelerated` in @gbt/core gives,
// takes four rows at a time, and equals its objective's `gradients` bit for bit.
import { exponentiate } from "../node_modules/@gbt/core/kernels/exp";
import { narrow, widenHigh, widenLow } from "../node_modules/@gbt/core/kernels/lanes";
import { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";

export { topPairs } from "./top-pairs";

const MIN_HESSIAN: f32 = 1e-16;
const SIGN_BIT: i32 = 0x80000000;
/** Softmax takes about this many bytes of margins at a time. */
const BLOCK_BYTES: usize = 4096;

/** Weights four rows' derivatives and stores them as pairs. `at` is four bytes a row. */
// @inline
function storePairs(pairs: usize, weights: usize, at: usize, grad: v128, hess: v128): void {
  const weight = weights ? v128.load(weights + at) : f32x4.splat(1);
  const g = f32x4.mul(grad, weight);
  const h = f32x4.mul(hess, weight);
  v128.store(pairs + at * 2, v128.shuffle<u32>(g, h, 0, 4, 1, 5));
  v128.store(pairs + at * 2, v128.shuffle<u32>(g, h, 2, 6, 3, 7), 16);
}

export function squaredError(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
  peaks: usize,
): void {
  for (let at: usize = 0; at < rows * 4; at += 16) {
    const residual = f32x4.sub(v128.load(margins + at), v128.load(labels + at));
    storePairs(pairs, weights, at, residual, f32x4.splat(1));
  }
  findPeaks(scratch, pairs, planeBytes, rows, outputs, peaks);
}

/** Scratch holds a float32 for each row: e^−margin. */
export function logistic(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
  peaks: usize,
): void {
  const one = f32x4.splat(1);
  // In two loops, since the processor overlaps short chains of operations better than one long one.
  exponentiate(margins, scratch, rows * 4, SIGN_BIT);
  let at: usize = 0;
  do {
    const p = f32x4.div(one, f32x4.add(one, v128.load(scratch + at)));
    const hess = f32x4.pmax(f32x4.mul(p, f32x4.sub(one, p)), f32x4.splat(MIN_HESSIAN));
    storePairs(pairs, weights, at, f32x4.sub(p, v128.load(labels + at)), hess);
    at += 16;
  } while (at < rows * 4);
  findPeaks(scratch, pairs, planeBytes, rows, outputs, peaks);
}

/** Scratch holds, for every four rows of a block, one vector per class: its margins less the largest, then their eˣ. */
export function softmax(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
  peaks: usize,
): void {
  const step = max<usize>(1, BLOCK_BYTES / (outputs * 16)) * 16;
  for (let first: usize = 0; first < rows * 4; first += step) {
    const end = min(first + step, (rows * 4 + 15) & ~15);
    for (let at = first; at < end; at += 16)
      gatherFour(
        margins + at * outputs,
        outputs,
        rows - 1 - at / 4,
        scratch + (at - first) * outputs,
      );
    exponentiate(scratch, scratch, (end - first) * outputs, 0);
    for (let at = first; at < end; at += 16)
      storeFour(scratch + (at - first) * outputs, outputs, labels, weights, pairs, planeBytes, at);
  }
  findPeaks(scratch, pairs, planeBytes, rows, outputs, peaks);
}

/** Lanes past `lastRow` repeat it. */
// @inline
function gatherFour(margins: usize, classes: usize, lastRow: usize, vectors: usize): void {
  const bytes = classes * 4;
  const second = margins + min<usize>(1, lastRow) * bytes;
  const third = margins + min<usize>(2, lastRow) * bytes;
  const fourth = margins + min<usize>(3, lastRow) * bytes;
  let largest = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 4) {
    const two = v128.load32_lane(second + at, v128.load32_zero(margins + at), 1);
    const four = v128.load32_lane(fourth + at, v128.load32_lane(third + at, two, 2), 3);
    v128.store(vectors + at * 4, four);
    largest = at === 0 ? four : f32x4.pmax(largest, four);
  }
  for (let at = vectors; at < vectors + bytes * 4; at += 16)
    v128.store(at, f32x4.sub(v128.load(at), largest));
}

// @inline
function storeFour(
  powers: usize,
  classes: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  at: usize,
): void {
  const end = powers + classes * 16;
  let low = f64x2.splat(0);
  let high = low;
  for (let power = powers; power < end; power += 16) {
    low = f64x2.add(low, widenLow(v128.load(power)));
    high = f64x2.add(high, widenHigh(v128.load(power)));
  }
  const sum = narrow(low, high);
  const label = v128.load(labels + at);
  const one = f32x4.splat(1);
  let own = f32x4.splat(0);
  let power = powers;
  let plane = pairs;
  do {
    const p = f32x4.div(v128.load(power), sum);
    const grad = f32x4.sub(p, v128.and(one, f32x4.eq(label, own)));
    const hess = f32x4.pmax(
      f32x4.mul(f32x4.add(p, p), f32x4.sub(one, p)),
      f32x4.splat(MIN_HESSIAN),
    );
    storePairs(plane, weights, at, grad, hess);
    own = f32x4.add(own, one);
    plane += planeBytes;
    power += 16;
  } while (power < end);
}
