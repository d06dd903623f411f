// AssemblyScript. Each kernel here has the signature and layout that `Accelerated` in @gbt/core gives,
// takes four rows at a time, and equals its objective's `gradients` bit for bit.
import { exponentiate } from "../node_modules/@gbt/core/kernels/exp";
import { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";
import { MIN_HESSIAN, storePairs } from "./pairs";

export { softmax } from "./softmax";
export { topPairs } from "./top-pairs";

const SIGN_BIT: i32 = 0x80000000;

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
