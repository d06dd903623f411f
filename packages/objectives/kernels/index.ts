// AssemblyScript. Each kernel here has the signature and layout that `Accelerated` in @gbt/core gives,
// takes four rows at a time, and equals its objective's `gradients` bit for bit.
import { exp4 } from "../node_modules/@gbt/core/kernels/exp";
import { narrow, widenHigh, widenLow } from "../node_modules/@gbt/core/kernels/lanes";

export { topPairs } from "./top-pairs";

const MIN_HESSIAN: f32 = 1e-16;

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
  _scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  _planeBytes: usize,
  rows: usize,
): void {
  for (let at: usize = 0; at < rows * 4; at += 16) {
    const residual = f32x4.sub(v128.load(margins + at), v128.load(labels + at));
    storePairs(pairs, weights, at, residual, f32x4.splat(1));
  }
}

/** Scratch holds a float32 for each row: e^−margin. */
export function logistic(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  _planeBytes: usize,
  rows: usize,
): void {
  const one = f32x4.splat(1);
  let at: usize = 0;
  // In two loops, since the processor overlaps short chains of operations better than one long one.
  do {
    const first = exp4(f32x4.neg(v128.load(margins + at)));
    const second = exp4(f32x4.neg(v128.load(margins + at, 16)));
    v128.store(scratch + at, first);
    v128.store(scratch + at, second, 16);
    at += 32;
  } while (at < rows * 4);
  at = 0;
  do {
    const p = f32x4.div(one, f32x4.add(one, v128.load(scratch + at)));
    const hess = f32x4.pmax(f32x4.mul(p, f32x4.sub(one, p)), f32x4.splat(MIN_HESSIAN));
    storePairs(pairs, weights, at, f32x4.sub(p, v128.load(labels + at)), hess);
    at += 16;
  } while (at < rows * 4);
}

/** Scratch holds one vector per class: that class's margins for the four rows, then their eˣ. */
export function softmax(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
): void {
  const one = f32x4.splat(1);
  const end = scratch + outputs * 16;
  for (let at: usize = 0; at < rows * 4; at += 16) {
    // Lanes past the last row keep old values, and their results are never read.
    for (
      let lane: usize = 0, from = margins + at * outputs;
      lane < min<usize>(16, rows * 4 - at);
      lane += 4
    ) {
      for (let to = scratch + lane; to < end; to += 16, from += 4) store<f32>(to, load<f32>(from));
    }
    let largest = v128.load(scratch);
    for (let vector = scratch; vector < end; vector += 16)
      largest = f32x4.pmax(largest, v128.load(vector));

    let low = f64x2.splat(0);
    let high = f64x2.splat(0);
    for (let vector = scratch; vector < end; vector += 16) {
      const power = exp4(f32x4.sub(v128.load(vector), largest));
      v128.store(vector, power);
      low = f64x2.add(low, widenLow(power));
      high = f64x2.add(high, widenHigh(power));
    }
    const sum = narrow(low, high);

    const label = v128.load(labels + at);
    for (let k: usize = 0; k < outputs; k++) {
      const p = f32x4.div(v128.load(scratch + k * 16), sum);
      const grad = f32x4.sub(p, v128.and(one, f32x4.eq(label, f32x4.splat(f32(k)))));
      const hess = f32x4.pmax(
        f32x4.mul(f32x4.add(p, p), f32x4.sub(one, p)),
        f32x4.splat(MIN_HESSIAN),
      );
      storePairs(pairs + k * planeBytes, weights, at, grad, hess);
    }
  }
}
