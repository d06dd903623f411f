// Scores candidate splits of one node as XGBoost does, and keeps the first best.
// The variables here belong to the calling thread: each has its own instance of the module.
import {
  RESULT_COUNT,
  RESULT_EXTRA_LAMBDA,
  RESULT_FEATURE,
  RESULT_GAIN,
  RESULT_LEFT_GRAD,
  RESULT_LEFT_HESS,
  RESULT_LEFT_SUMS,
  RESULT_MET_MISSING,
  RESULT_MISSING_LEFT,
  RESULT_RIGHT_GRAD,
  RESULT_RIGHT_HESS,
  RULE_ALPHA,
  RULE_COUNT_MASK,
  RULE_ENOUGH_ROWS,
  RULE_EXTRA_TREES,
  RULE_GRAD_UNIT,
  RULE_HESS_UNIT,
  RULE_LAMBDA,
  RULE_MAX_CAT_THRESHOLD,
  RULE_MAX_CAT_TO_ONEHOT,
  RULE_MAX_DELTA_STEP,
  RULE_MIN_CHILD_WEIGHT,
  RULE_MIN_DATA_IN_LEAF,
  RULE_MIN_GAIN,
  RULE_MONOTONE,
  RULE_OUTPUTS,
  RULE_PRECISE,
  RULE_SMOOTHS,
} from "../../src/scoring/layout";
import { getFloat, setFloat } from "../records";

/** The mantissa bits that a float64 has beyond a float32's. */
export const EXTRA_BITS: u64 = 29;
export const EXTRA_MASK: u64 = (1 << EXTRA_BITS) - 1;
/** Covers the float32 roundings in a gain, which come to under 3e-7 of the children's scores. */
const ROUNDING_ALLOWANCE: f64 = 1 - 1e-6;
/** A float64 gain below this share of the score is only rounding. */
const PRECISE_NOISE: f64 = 1e-14;
/** No integer sum is larger. */
const LARGEST_SUM: f64 = f64(u64(1) << 62);

export let gradUnit: f64 = 0;
export let hessUnit: f64 = 0;
export let lambda: f64 = 0;
export let alpha: f64 = 0;
export let maxDeltaStep: f64 = 0;
let minGain: f64 = 0;
let parentScore: f64 = 0;
export let precise = false;
export let monotone: usize = 0;
let lowerBound: f64 = 0;
let upperBound: f64 = 0;
let bestGain: f64 = 0;
let metMissing = false;
let extraLambda: f64 = 0;
let enoughRows: i64 = 0;
let minDataInLeaf: i64 = 0;

/** The address of the rules record. */
export let ruleRecord: usize = 0;
export let outputs: usize = 0;
export let extraTrees = false;
export let smooths = false;
export let countMask: i64 = 0;
/** The key of the node's draws. */
export let nodeKey: u32 = 0;

export let maxCatToOnehot: f64 = 0;
export let maxCatThreshold: f64 = 0;
/** The address of the node's result record. */
export let result: usize = 0;
/** The node's integer sums. */
export let totalGrad: i64 = 0;
export let totalHess: i64 = 0;
/** The least integer hessian sum that a child may have; at least 1. */
export let leastHess: i64 = 0;
/** λ in integer hessian units. */
export let unitLambda: f64 = 0;
/**
 * A candidate cannot be the new best unless G_L²/(H_L + λ) + G_R²/(H_R + λ), in integer units,
 * reaches this. α and the clamps on weights only lower a score, so the test is safe under them.
 */
export let bar: f64 = 0;

export function loadRules(rules: usize): void {
  loadRulesInUnits(rules, getFloat(rules, RULE_GRAD_UNIT), getFloat(rules, RULE_HESS_UNIT));
}

/** For trees that grow side by side, each in units of its own. */
export function loadRulesInUnits(rules: usize, ofGrad: f64, ofHess: f64): void {
  gradUnit = ofGrad;
  hessUnit = ofHess;
  lambda = getFloat(rules, RULE_LAMBDA);
  alpha = getFloat(rules, RULE_ALPHA);
  maxDeltaStep = getFloat(rules, RULE_MAX_DELTA_STEP);
  minGain = getFloat(rules, RULE_MIN_GAIN);
  precise = getFloat(rules, RULE_PRECISE) !== 0;
  monotone = usize(getFloat(rules, RULE_MONOTONE));
  maxCatToOnehot = getFloat(rules, RULE_MAX_CAT_TO_ONEHOT);
  maxCatThreshold = getFloat(rules, RULE_MAX_CAT_THRESHOLD);
  unitLambda = lambda / hessUnit;
  ruleRecord = rules;
  outputs = usize(getFloat(rules, RULE_OUTPUTS));
  extraTrees = getFloat(rules, RULE_EXTRA_TREES) !== 0;
  smooths = getFloat(rules, RULE_SMOOTHS) !== 0;
  minDataInLeaf = i64(getFloat(rules, RULE_MIN_DATA_IN_LEAF));
  countMask = i64(getFloat(rules, RULE_COUNT_MASK));
  enoughRows = i64(getFloat(rules, RULE_ENOUGH_ROWS));
  const least = i64(min(LARGEST_SUM, ceil(getFloat(rules, RULE_MIN_CHILD_WEIGHT) / hessUnit)));
  leastHess = max(countMask + 1, least);
}

/** Adds to λ in the weights and scores that follow, until it is called with 0. */
export function setExtraLambda(extra: f64): void {
  extraLambda = extra;
  lambda = getFloat(ruleRecord, RULE_LAMBDA) + extra;
}

/** Whether the rows with this sum of hessians are at least so many. Never wrongly true. */
// @inline
export function hasRows(hess: i64, least: i64): bool {
  return (hess & countMask) >= least || hess >= enoughRows;
}

/** Whether both sides of a split have the rows that a leaf needs. `hess` is either side's. */
// @inline
export function fillsLeaves(hess: i64): bool {
  return (
    minDataInLeaf === 0 ||
    (hasRows(hess, minDataInLeaf) && hasRows(totalHess - hess, minDataInLeaf))
  );
}

export function startNode(total: v128, lower: f32, upper: f32, key: u32, record: usize): void {
  nodeKey = key;
  totalGrad = i64x2.extract_lane(total, 0);
  totalHess = i64x2.extract_lane(total, 1);
  lowerBound = lower;
  upperBound = upper;
  parentScore = leafScore(totalGrad, totalHess, boundedWeight(totalGrad, totalHess));
  result = record;
  bestGain = precise ? max(minGain, PRECISE_NOISE * parentScore) : minGain;
  bar = barFor(bestGain);
  setFloat(result, RESULT_FEATURE, -1);
}

/** Before a feature's candidates: takes the sums of its missing values, and says whether there are any. */
// @inline
export function startFeature(missing: v128): bool {
  metMissing = v128.any_true(missing);
  return metMissing;
}

// @inline
function barFor(gain: f64): f64 {
  return ((parentScore + gain) * ROUNDING_ALLOWANCE * hessUnit) / (gradUnit * gradUnit);
}

/** Takes a bar that some other candidate of this node is known to reach. */
export function raiseBar(other: f64): void {
  if (other > bar) bar = other;
}

/** Rounds to a float32's 24 bits, ties to even, but keeps a float64's range: nothing overflows. */
// @inline
export function round24(value: f64): f64 {
  if (precise) return value;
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
  return copysign(maxDeltaStep > 0 && size > maxDeltaStep ? maxDeltaStep : size, -grad);
}

// @inline
function boundedWeight(gradSum: i64, hessSum: i64): f64 {
  const weight = round24(leafWeight(gradSum, hessSum));
  return weight < lowerBound ? lowerBound : weight > upperBound ? upperBound : weight;
}

/** Twice the loss that a leaf removes. The roundings are XGBoost's: they decide ties. */
// @inline
function leafScore(gradSum: i64, hessSum: i64, weight: f64): f64 {
  const curvature = (f64(hessSum) * hessUnit + lambda) * round24(weight * weight);
  return round24(-(2 * f64(gradSum) * gradUnit * weight + curvature + 2 * alpha * abs(weight)));
}

/** The gain of the split with these sums on its left; −∞ if it is not allowed. */
// @inline
export function gainOf(feature: usize, grad: i64, hess: i64): f64 {
  const rightGrad = totalGrad - grad;
  const rightHess = totalHess - hess;
  if (hess < leastHess || rightHess < leastHess || !fillsLeaves(hess)) return f64.NEGATIVE_INFINITY;
  const left = boundedWeight(grad, hess);
  const right = boundedWeight(rightGrad, rightHess);
  if (monotone && f64(load<i8>(monotone + feature)) * (right - left) < 0)
    return f64.NEGATIVE_INFINITY;
  return round24(
    round24(leafScore(grad, hess, left) + leafScore(rightGrad, rightHess, right)) - parentScore,
  );
}

/** Raises the bar to a candidate that will be offered in its turn, so that worse ones need not be. Returns its gain. */
export function raiseBarTo(feature: usize, grad: i64, hess: i64): f64 {
  const gain = gainOf(feature, grad, hess);
  raiseBar(barFor(gain));
  return gain;
}

/** Records the split with these sums on its left, if it beats every one before it. */
export function offer(feature: usize, grad: i64, hess: i64, missingLeft: bool, count: usize): bool {
  return offerGain(gainOf(feature, grad, hess), feature, grad, hess, missingLeft, count);
}

/** The same, where the gain is known. */
// @inline
export function offerGain(
  gain: f64,
  feature: usize,
  grad: i64,
  hess: i64,
  missingLeft: bool,
  count: usize,
): bool {
  if (!(gain > bestGain)) return false;
  bestGain = gain;
  raiseBar(barFor(gain));
  setFloat(result, RESULT_FEATURE, f64(feature));
  setFloat(result, RESULT_GAIN, gain);
  setFloat(result, RESULT_MISSING_LEFT, f64(missingLeft));
  setFloat(result, RESULT_MET_MISSING, f64(metMissing));
  setFloat(result, RESULT_LEFT_GRAD, f64(grad) * gradUnit);
  setFloat(result, RESULT_LEFT_HESS, f64(hess) * hessUnit);
  setFloat(result, RESULT_RIGHT_GRAD, f64(totalGrad - grad) * gradUnit);
  setFloat(result, RESULT_RIGHT_HESS, f64(totalHess - hess) * hessUnit);
  setFloat(result, RESULT_COUNT, f64(count));
  setFloat(result, RESULT_EXTRA_LAMBDA, extraLambda);
  v128.store(result, i64x2(grad, hess), RESULT_LEFT_SUMS * 8);
  return true;
}
