// Scores candidate splits of one node as XGBoost does, and keeps the first best.
// The variables here belong to the calling thread: each has its own instance of the module.
import {
  RESULT_COUNT,
  RESULT_FEATURE,
  RESULT_GAIN,
  RESULT_LEFT_GRAD,
  RESULT_LEFT_HESS,
  RESULT_MISSING_LEFT,
  RESULT_RIGHT_GRAD,
  RESULT_RIGHT_HESS,
  RULE_ALPHA,
  RULE_GRAD_UNIT,
  RULE_HESS_UNIT,
  RULE_LAMBDA,
  RULE_MAX_DELTA_STEP,
  RULE_MIN_CHILD_WEIGHT,
  RULE_MIN_GAIN,
} from "../src/layout";
import { getFloat, setFloat } from "./records";

/** The mantissa bits that a float64 has beyond a float32's. */
const EXTRA_BITS: u64 = 29;
const EXTRA_MASK: u64 = (1 << EXTRA_BITS) - 1;
/** Covers the float32 roundings in a gain, which come to under 3e-7 of the children's scores. */
const ROUNDING_ALLOWANCE: f64 = 1 - 1e-6;
/** No integer sum is larger. */
const LARGEST_SUM: f64 = f64(u64(1) << 62);

let gradUnit: f64 = 0;
let hessUnit: f64 = 0;
let lambda: f64 = 0;
let alpha: f64 = 0;
let maxDeltaStep: f64 = 0;
let minGain: f64 = 0;
let parentScore: f64 = 0;
let bestGain: f64 = 0;
let result: usize = 0;

/** The node's integer sums. */
export let totalGrad: i64 = 0;
export let totalHess: i64 = 0;
/** The least integer hessian sum that a child may have; at least 1. */
export let leastHess: i64 = 0;
/** λ in integer hessian units. */
export let unitLambda: f64 = 0;
/**
 * A candidate cannot be the new best unless G_L²/(H_L + λ) + G_R²/(H_R + λ), in integer units,
 * reaches this. α and the clamp on weights only lower a score, so the test is safe under them.
 */
export let bar: f64 = 0;

export function loadRules(rules: usize): void {
  gradUnit = getFloat(rules, RULE_GRAD_UNIT);
  hessUnit = getFloat(rules, RULE_HESS_UNIT);
  lambda = getFloat(rules, RULE_LAMBDA);
  alpha = getFloat(rules, RULE_ALPHA);
  maxDeltaStep = getFloat(rules, RULE_MAX_DELTA_STEP);
  minGain = getFloat(rules, RULE_MIN_GAIN);
  unitLambda = lambda / hessUnit;
  leastHess = i64(
    min(LARGEST_SUM, max(1, ceil(getFloat(rules, RULE_MIN_CHILD_WEIGHT) / hessUnit))),
  );
}

export function startNode(grad: i64, hess: i64, record: usize): void {
  totalGrad = grad;
  totalHess = hess;
  parentScore = leafScore(grad, hess);
  result = record;
  raiseBar(minGain);
  setFloat(result, RESULT_FEATURE, -1);
}

function raiseBar(gain: f64): void {
  bestGain = gain;
  bar = ((parentScore + gain) * ROUNDING_ALLOWANCE * hessUnit) / (gradUnit * gradUnit);
}

/** Rounds to a float32's 24 bits, ties to even, but keeps a float64's range: nothing overflows. */
// @inline
function round24(value: f64): f64 {
  const bits = reinterpret<u64>(value);
  return reinterpret<f64>((bits + (EXTRA_MASK >> 1) + ((bits >> EXTRA_BITS) & 1)) & ~EXTRA_MASK);
}

/** −G / (H + λ), with G first shrunk by α, and clamped to max_delta_step. */
// @inline
export function leafWeight(gradSum: i64, hessSum: i64): f64 {
  if (hessSum <= 0) return 0;
  const grad = f64(gradSum) * gradUnit;
  const shrunk = abs(grad) - alpha;
  if (shrunk <= 0) return 0;
  const size = shrunk / (f64(hessSum) * hessUnit + lambda);
  return round24(copysign(maxDeltaStep > 0 && size > maxDeltaStep ? maxDeltaStep : size, -grad));
}

/** Twice the loss that a leaf removes. The roundings are XGBoost's: they decide ties. */
// @inline
function leafScore(gradSum: i64, hessSum: i64): f64 {
  const weight = leafWeight(gradSum, hessSum);
  const curvature = (f64(hessSum) * hessUnit + lambda) * round24(weight * weight);
  return round24(-(2 * f64(gradSum) * gradUnit * weight + curvature + 2 * alpha * abs(weight)));
}

/** Records the split with these sums on its left, if it beats every one before it. */
export function offer(feature: usize, grad: i64, hess: i64, missingLeft: bool, count: usize): bool {
  const rightGrad = totalGrad - grad;
  const rightHess = totalHess - hess;
  if (hess < leastHess || rightHess < leastHess) return false;
  const gain = round24(
    round24(leafScore(grad, hess) + leafScore(rightGrad, rightHess)) - parentScore,
  );
  if (!(gain > bestGain)) return false;
  raiseBar(gain);
  setFloat(result, RESULT_FEATURE, f64(feature));
  setFloat(result, RESULT_GAIN, gain);
  setFloat(result, RESULT_MISSING_LEFT, f64(missingLeft));
  setFloat(result, RESULT_LEFT_GRAD, f64(grad) * gradUnit);
  setFloat(result, RESULT_LEFT_HESS, f64(hess) * hessUnit);
  setFloat(result, RESULT_RIGHT_GRAD, f64(rightGrad) * gradUnit);
  setFloat(result, RESULT_RIGHT_HESS, f64(rightHess) * hessUnit);
  setFloat(result, RESULT_COUNT, f64(count));
  return true;
}
