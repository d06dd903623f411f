// Scores a split for several outputs at once: its gain is the sum of theirs. A histogram then has a
// plane for each output, and an entry is known by its address in the first.
//
// Scratch, after what categories use, has a record for each output:
//     [one side's sums: two i64][the node's][their units: two f64][bounds: two f32][the node's weight: f64]
import {
  ENTRY_BYTES,
  RESULT_LEFT_GRAD,
  RESULT_RIGHT_GRAD,
  RULE_MIN_CHILD_WEIGHT,
  RULE_OUTPUT_SUMS,
  RULE_OUTPUT_UNITS,
} from "../../src/scoring/layout";
import { getFloat } from "../records";
import {
  alpha,
  fillsLeaves,
  lambda,
  maxDeltaStep,
  monotone,
  offerGain,
  outputs,
  result,
  round24,
  ruleRecord,
} from "./best-split";
import { CATEGORY_SCRATCH } from "./category-scratch";

const TOTAL: usize = 16;
const UNITS: usize = 32;
const LOWER: usize = 48;
const UPPER: usize = 52;
const WEIGHT: usize = 56;
export const OUTPUT_BYTES: usize = 64;

export let firstOutput: usize = 0;
export let endOutput: usize = 0;
export let planeBytes: usize = 0;
let parentScore: f64 = 0;

// @inline
export function sumOfEntries(first: usize, end: usize): v128 {
  let sum = i64x2.splat(0);
  for (let at = first; at < end; at += ENTRY_BYTES) sum = i64x2.add(sum, v128.load(at));
  return sum;
}

/** What integer sums stand for, as two float64. */
// @inline
function inUnits(sums: v128, output: usize): v128 {
  const floats = f64x2(f64(i64x2.extract_lane(sums, 0)), f64(i64x2.extract_lane(sums, 1)));
  return f64x2.mul(floats, v128.load(output, UNITS));
}

/** After `startNode`. `entries` are any one feature's, and `bounds` has two float32 for each output, or is 0. */
export function startOutputs(
  scratch: usize,
  entries: usize,
  bytes: usize,
  stride: usize,
  bounds: usize,
): void {
  firstOutput = scratch + CATEGORY_SCRATCH;
  endOutput = firstOutput + outputs * OUTPUT_BYTES;
  planeBytes = stride;
  parentScore = 0;
  const units = usize(getFloat(ruleRecord, RULE_OUTPUT_UNITS));
  for (let index: usize = 0; index < outputs; index++) {
    const output = firstOutput + index * OUTPUT_BYTES;
    const plane = entries + index * stride;
    const total = sumOfEntries(plane, plane + bytes);
    v128.store(output, total, TOTAL);
    v128.store(output, v128.load(units + (index << 4)), UNITS);
    store<f32>(output, bounds ? load<f32>(bounds + (index << 3)) : f32.NEGATIVE_INFINITY, LOWER);
    store<f32>(output, bounds ? load<f32>(bounds + (index << 3), 4) : f32.POSITIVE_INFINITY, UPPER);
    const sums = inUnits(total, output);
    const weight = weightOf(sums, lambda, alpha);
    store<f64>(output, weight, WEIGHT);
    parentScore += scoreOf(sums, bounded(weight, output));
  }
}

/** As a float32. */
// @inline
function weightOf(sums: v128, l2: f64, l1: f64): f64 {
  const grad = f64x2.extract_lane(sums, 0);
  const hess = f64x2.extract_lane(sums, 1);
  if (hess <= 0 || abs(grad) <= l1) return 0;
  const size = (abs(grad) - l1) / (hess + l2);
  return round24(copysign(maxDeltaStep > 0 && size > maxDeltaStep ? maxDeltaStep : size, -grad));
}

// @inline
function bounded(weight: f64, output: usize): f64 {
  return min(f64(load<f32>(output, UPPER)), max(f64(load<f32>(output, LOWER)), weight));
}

// @inline
function scoreOf(sums: v128, weight: f64): f64 {
  const curvature = (f64x2.extract_lane(sums, 1) + lambda) * round24(weight * weight);
  return -(2 * f64x2.extract_lane(sums, 0) * weight + curvature + 2 * alpha * abs(weight));
}

/** Where a category lies along the node's own weights, by weights under the penalty `l2`. */
export function projectedWeight(entry: usize, l2: f64): f64 {
  let sum: f64 = 0;
  for (let output = firstOutput, at = entry; output < endOutput; output += OUTPUT_BYTES) {
    sum += round24(load<f64>(output, WEIGHT) * weightOf(inUnits(v128.load(at), output), l2, alpha));
    at += planeBytes;
  }
  return sum;
}

/** Whether both sides' mean hessians are enough. */
// @inline
function areHeavy(hessians: v128): bool {
  const means = f64x2.div(hessians, f64x2.splat(f64(outputs)));
  const least = f64x2.splat(getFloat(ruleRecord, RULE_MIN_CHILD_WEIGHT));
  return i64x2.all_true(v128.and(f64x2.ge(means, least), f64x2.gt(means, f64x2.splat(0))));
}

/** The scores of both sides, which take a lane each. */
function freeScores(): f64 {
  const zero = f64x2.splat(0);
  const alphas = f64x2.splat(alpha);
  const lambdas = f64x2.splat(lambda);
  const largest = f64x2.splat(maxDeltaStep > 0 ? maxDeltaStep : f64.POSITIVE_INFINITY);
  let scores = zero;
  let hessians = zero;
  for (let output = firstOutput, end = endOutput; output < end; output += OUTPUT_BYTES) {
    const side = v128.load(output);
    const own = inUnits(side, output);
    const other = inUnits(i64x2.sub(v128.load(output, TOTAL), side), output);
    const hess = v128.shuffle<u64>(own, other, 1, 3);
    const grad = f64x2.pmax(
      f64x2.sub(f64x2.abs(v128.shuffle<u64>(own, other, 0, 2)), alphas),
      zero,
    );
    const curvature = f64x2.add(hess, lambdas);
    const size = f64x2.pmin(f64x2.div(grad, curvature), largest);
    const score = f64x2.mul(size, f64x2.sub(f64x2.add(grad, grad), f64x2.mul(curvature, size)));
    scores = f64x2.add(scores, v128.and(score, f64x2.gt(hess, zero)));
    hessians = f64x2.add(hessians, hess);
  }
  if (!areHeavy(hessians)) return f64.NEGATIVE_INFINITY;
  return f64x2.extract_lane(scores, 0) + f64x2.extract_lane(scores, 1);
}

/** An output whose weights would be in the wrong order gives both sides one weight. */
function constrainedScores(direction: f64): f64 {
  let scores: f64 = 0;
  let hessians = f64x2.splat(0);
  for (let output = firstOutput; output < endOutput; output += OUTPUT_BYTES) {
    const own = inUnits(v128.load(output), output);
    const other = inUnits(i64x2.sub(v128.load(output, TOTAL), v128.load(output)), output);
    let ownWeight = bounded(weightOf(own, lambda, alpha), output);
    let otherWeight = bounded(weightOf(other, lambda, alpha), output);
    if (direction * (otherWeight - ownWeight) < 0) {
      ownWeight = bounded(weightOf(f64x2.add(own, other), 2 * lambda, 2 * alpha), output);
      otherWeight = ownWeight;
    }
    scores += scoreOf(own, ownWeight) + scoreOf(other, otherWeight);
    hessians = f64x2.add(hessians, v128.shuffle<u64>(own, other, 1, 3));
  }
  return areHeavy(hessians) ? scores : f64.NEGATIVE_INFINITY;
}

/** Records the split whose one side is in the outputs' records, if it beats every one before it. */
export function offerOutputs(
  feature: usize,
  goesLeft: bool,
  missingLeft: bool,
  count: usize,
): bool {
  if (!fillsLeaves(load<i64>(firstOutput, 8))) return false;
  const direction = monotone ? f64(load<i8>(monotone + feature)) : 0;
  const scores = monotone ? constrainedScores(goesLeft ? direction : -direction) : freeScores();
  if (!offerGain(round24(scores - parentScore), feature, 0, 0, missingLeft, count)) return false;

  const wanted = usize(getFloat(ruleRecord, RULE_OUTPUT_SUMS));
  let lefts = f64x2.splat(0);
  let rights = lefts;
  for (let index: usize = 0; index < outputs; index++) {
    const output = firstOutput + index * OUTPUT_BYTES;
    const own = inUnits(v128.load(output), output);
    const other = inUnits(i64x2.sub(v128.load(output, TOTAL), v128.load(output)), output);
    const left = goesLeft ? own : other;
    const right = goesLeft ? other : own;
    lefts = f64x2.add(lefts, left);
    rights = f64x2.add(rights, right);
    if (!wanted) continue;
    v128.store(result + wanted + (index << 4), left);
    v128.store(result + wanted + ((outputs + index) << 4), right);
  }
  v128.store(result, lefts, RESULT_LEFT_GRAD * 8);
  v128.store(result, rights, RESULT_RIGHT_GRAD * 8);
  return true;
}
