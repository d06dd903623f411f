// AssemblyScript. ../src/linear/layout.ts gives the memory layout.
import { exp2 } from "../node_modules/@gbt/core/kernels/exp";
import { logLanes } from "../node_modules/@gbt/core/kernels/log";
import {
  FACTOR_OFFSET,
  LANES_BYTES,
  LOGISTIC,
  PAIR_BYTES,
  SQUARED,
  TERM_BYTES,
} from "../src/linear/layout";

/** `exp2` takes nothing lower. */
const LEAST_EXPONENT: f64 = -700;

// @inline
function smallExp(x: v128): v128 {
  return exp2(f64x2.pmax(x, f64x2.splat(LEAST_EXPONENT)));
}

// Each of these gives a row's loss in one pair of lanes, and replaces its scores by the loss's derivatives.

// @inline
function squared(scores: usize, labels: usize, width: usize): v128 {
  let sum = f64x2.splat(0);
  for (let k: usize = 0; k < width; k++) {
    const error = f64x2.sub(v128.load(scores + k * LANES_BYTES), v128.load64_splat(labels + 8 * k));
    v128.store(scores + k * LANES_BYTES, error);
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
  for (let k: usize = 1; k < width; k++) top = f64x2.pmax(top, v128.load(scores + k * LANES_BYTES));
  let sum = f64x2.splat(0);
  let loss = sum;
  for (let k: usize = 0; k < width; k++) {
    const below = f64x2.sub(v128.load(scores + k * LANES_BYTES), top);
    const power = smallExp(below);
    v128.store(scores + k * LANES_BYTES, power);
    loss = f64x2.sub(loss, f64x2.mul(v128.load64_splat(labels + 8 * k), below));
    sum = f64x2.add(sum, power);
  }
  const inverse = f64x2.div(f64x2.splat(1), sum);
  for (let k: usize = 0; k < width; k++) {
    const chance = f64x2.mul(v128.load(scores + k * LANES_BYTES), inverse);
    v128.store(scores + k * LANES_BYTES, f64x2.sub(chance, v128.load64_splat(labels + 8 * k)));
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

// @inline
function addLanes(address: usize, low: v128, middle: v128, high: v128): void {
  v128.store(address, f64x2.add(v128.load(address), low));
  v128.store(address, f64x2.add(v128.load(address, PAIR_BYTES), middle), PAIR_BYTES);
  v128.store(address, f64x2.add(v128.load(address, 2 * PAIR_BYTES), high), 2 * PAIR_BYTES);
}

// @inline
function slopeOf(rowWeight: usize, derivatives: usize, pair: usize): v128 {
  return f64x2.mul(v128.load(rowWeight + pair), v128.load(derivatives + pair));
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
  const stride = width * LANES_BYTES;
  const intercepts = termCount * stride;
  for (let row: usize = 0; row < rows; row++) {
    const first = terms + usize(load<u32>(offsets + 4 * row)) * TERM_BYTES;
    const end = terms + usize(load<u32>(offsets + 4 * row, 4)) * TERM_BYTES;
    for (let k: usize = 0; k < stride; k += LANES_BYTES) {
      const own = weights + k;
      let low = v128.load(own + intercepts);
      let middle = v128.load(own + intercepts, PAIR_BYTES);
      let high = v128.load(own + intercepts, 2 * PAIR_BYTES);
      for (let term = first; term < end; term += TERM_BYTES) {
        const factor = factorAt(term);
        const at = own + stride * load<u32>(term);
        low = f64x2.add(low, f64x2.mul(factor, v128.load(at)));
        middle = f64x2.add(middle, f64x2.mul(factor, v128.load(at, PAIR_BYTES)));
        high = f64x2.add(high, f64x2.mul(factor, v128.load(at, 2 * PAIR_BYTES)));
      }
      v128.store(scratch + k, low);
      v128.store(scratch + k, middle, PAIR_BYTES);
      v128.store(scratch + k, high, 2 * PAIR_BYTES);
    }

    const label = labels + 8 * row * width;
    const rowWeight = rowWeights + row * LANES_BYTES;
    for (let pair: usize = 0; pair < usize(LANES_BYTES); pair += PAIR_BYTES) {
      const rowLoss =
        kind === SQUARED
          ? squared(scratch + pair, label, width)
          : kind === LOGISTIC
            ? logistic(scratch + pair, label)
            : softmax(scratch + pair, label, width);
      addPair(loss + pair, f64x2.mul(v128.load(rowWeight + pair), rowLoss));
    }

    for (let k: usize = 0; k < stride; k += LANES_BYTES) {
      const own = gradient + k;
      const low = slopeOf(rowWeight, scratch + k, 0);
      const middle = slopeOf(rowWeight, scratch + k, PAIR_BYTES);
      const high = slopeOf(rowWeight, scratch + k, 2 * PAIR_BYTES);
      addLanes(own + intercepts, low, middle, high);
      for (let term = first; term < end; term += TERM_BYTES) {
        const factor = factorAt(term);
        addLanes(
          own + stride * load<u32>(term),
          f64x2.mul(low, factor),
          f64x2.mul(middle, factor),
          f64x2.mul(high, factor),
        );
      }
    }
  }
}
