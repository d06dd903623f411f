// AssemblyScript. ../src/layout.ts gives the memory layout.
import { exp2 } from "../node_modules/@gbt/core/kernels/exp";
import { logLanes } from "../node_modules/@gbt/core/kernels/log";
import { FACTOR_OFFSET, LOGISTIC, PAIR_BYTES, SQUARED, TERM_BYTES } from "../src/linear/layout";

/** `exp2` takes nothing lower. */
const LEAST_EXPONENT: f64 = -700;

// @inline
function smallExp(x: v128): v128 {
  return exp2(f64x2.pmax(x, f64x2.splat(LEAST_EXPONENT)));
}

// Each of these gives a row's loss, and replaces its scores by the loss's derivatives.

// @inline
function squared(scores: usize, labels: usize, width: usize): v128 {
  let sum = f64x2.splat(0);
  for (let k: usize = 0; k < width; k++) {
    const error = f64x2.sub(v128.load(scores + k * PAIR_BYTES), v128.load64_splat(labels + 8 * k));
    v128.store(scores + k * PAIR_BYTES, error);
    sum = f64x2.add(sum, f64x2.mul(error, error));
  }
  return f64x2.mul(sum, f64x2.splat(0.5));
}

// @inline
function logistic(scores: usize, labels: usize): v128 {
  const score = v128.load(scores);
  const label = v128.load64_splat(labels);
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const small = smallExp(f64x2.neg(f64x2.abs(score)));
  const sum = f64x2.add(one, small);
  const chance = f64x2.div(v128.bitselect(one, small, f64x2.gt(score, zero)), sum);
  v128.store(scores, f64x2.sub(chance, label));
  return f64x2.sub(f64x2.add(f64x2.pmax(score, zero), logLanes(sum)), f64x2.mul(label, score));
}

// @inline
function softmax(scores: usize, labels: usize, width: usize): v128 {
  let top = v128.load(scores);
  for (let k: usize = 1; k < width; k++) top = f64x2.pmax(top, v128.load(scores + k * PAIR_BYTES));
  let sum = f64x2.splat(0);
  let loss = sum;
  for (let k: usize = 0; k < width; k++) {
    const below = f64x2.sub(v128.load(scores + k * PAIR_BYTES), top);
    const power = smallExp(below);
    v128.store(scores + k * PAIR_BYTES, power);
    loss = f64x2.sub(loss, f64x2.mul(v128.load64_splat(labels + 8 * k), below));
    sum = f64x2.add(sum, power);
  }
  const inverse = f64x2.div(f64x2.splat(1), sum);
  for (let k: usize = 0; k < width; k++) {
    const chance = f64x2.mul(v128.load(scores + k * PAIR_BYTES), inverse);
    v128.store(scores + k * PAIR_BYTES, f64x2.sub(chance, v128.load64_splat(labels + 8 * k)));
  }
  return f64x2.add(loss, logLanes(sum));
}

// @inline
function factorAt(term: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load32_splat(term, FACTOR_OFFSET));
}

// @inline
function addPair(address: usize, amount: v128): void {
  v128.store(address, f64x2.add(v128.load(address), amount));
}

/** Adds the rows' weighted losses to `loss`, and their derivatives to `gradient`. The scratch holds one row's scores. */
export function addLosses(
  scratch: usize,
  kind: i32,
  rows: usize,
  width: usize,
  termCount: usize,
  offsets: usize,
  terms: usize,
  labels: usize,
  rowWeights: usize,
  weights: usize,
  gradient: usize,
  loss: usize,
): void {
  const stride = width * PAIR_BYTES;
  const intercepts = termCount * stride;
  let total = v128.load(loss);
  for (let row: usize = 0; row < rows; row++) {
    const first = terms + TERM_BYTES * usize(load<u32>(offsets + 4 * row));
    const end = terms + TERM_BYTES * usize(load<u32>(offsets + 4 * row, 4));
    for (let k: usize = 0; k < stride; k += PAIR_BYTES) {
      const own = weights + k;
      let sum = v128.load(own + intercepts);
      for (let term = first; term < end; term += TERM_BYTES)
        sum = f64x2.add(sum, f64x2.mul(factorAt(term), v128.load(own + stride * load<u32>(term))));
      v128.store(scratch + k, sum);
    }

    const label = labels + 8 * row * width;
    const rowLoss =
      kind === SQUARED
        ? squared(scratch, label, width)
        : kind === LOGISTIC
          ? logistic(scratch, label)
          : softmax(scratch, label, width);
    const rowWeight = v128.load(rowWeights + row * PAIR_BYTES);
    total = f64x2.add(total, f64x2.mul(rowWeight, rowLoss));

    for (let k: usize = 0; k < stride; k += PAIR_BYTES) {
      const own = gradient + k;
      const slope = f64x2.mul(rowWeight, v128.load(scratch + k));
      addPair(own + intercepts, slope);
      for (let term = first; term < end; term += TERM_BYTES)
        addPair(own + stride * load<u32>(term), f64x2.mul(slope, factorAt(term)));
    }
  }
  v128.store(loss, total);
}
