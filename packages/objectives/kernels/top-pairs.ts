// LambdaMART's "topk" pairs, equal to ../src/ranking/lambda-mart.ts bit for bit. One upper rank meets four
// lower ones at a time. Every sum is still taken in script's order, because each step rounds.
// An upper rank's pairs pass through several short loops, whose turns the processor overlaps better
// than those of one long loop.
//
// Scratch holds the arrays below for one group, each COLUMN bytes long.
import { exp4 } from "../node_modules/@gbt/core/kernels/exp";
import { narrow, upperHalf, widenHigh, widenLow } from "../node_modules/@gbt/core/kernels/lanes";
import { log1p } from "../node_modules/@gbt/core/kernels/log";
import { findRanks } from "../node_modules/@gbt/metrics/kernels/ranks";
import {
  BY_NDCG,
  BY_PRECISION,
  EQUALLY,
  FIRST_ROW,
  GROUP_FIELDS,
  IDEAL,
  MAX_GROUP_ROWS,
  MIN_CURVATURE,
  ROWS,
  SCORE_FLOOR,
  WEIGHT,
} from "../src/ranking/top-pairs-layout";

/** The extra room is for overruns, and keeps the arrays from sharing sets of the cache. */
const COLUMN: usize = 8 * MAX_GROUP_ROWS + 832;
/** A word for each row: its rank. All the others are by rank. */
const RANKS: usize = 0;
/** float32. Three NaN follow the labels, and pair with nothing. */
const SCORES: usize = COLUMN;
const LABELS: usize = 2 * COLUMN;
/** float32, for the pair with the current upper rank: e^−lead, and then the chance that it is in order. */
const ODDS: usize = 3 * COLUMN;
/** float32 pairs: the gradient and hessian so far. */
const SUMS: usize = 4 * COLUMN;
/** float64, for that pair: the change in the metric if it is swapped, and then its weight. */
const CHANGES: usize = 5 * COLUMN;
/** float64, under BY_NDCG: the gain, over the group's ideal. */
const GAINS: usize = 6 * COLUMN;
/** float64, under BY_PRECISION: the relevant rows so far, their share, and their reciprocal positions. */
const HITS: usize = 6 * COLUMN;
const PRECISIONS: usize = 7 * COLUMN;
const RECIPROCALS: usize = 8 * COLUMN;
/** float32, if they are given: the row's weight over its group's, and its chance of being looked at. Each is the second half of a column. */
const SHARES: usize = SCORES + COLUMN / 2;
const PROPENSITIES: usize = LABELS + COLUMN / 2;

const SIGN: i32 = 1 << 31;

/** Writes the weighted pairs of `count` groups. `discounts` has a float64 for each rank. `shares` and `rowPropensities` may be 0. */
export function topPairs(
  scratch: usize,
  records: usize,
  count: usize,
  margins: usize,
  labels: usize,
  shares: usize,
  rowPropensities: usize,
  discounts: usize,
  pairs: usize,
  top: usize,
  weighs: i32,
  exponential: bool,
  byScore: bool,
  normalises: bool,
  overMeanWeight: f32,
): void {
  for (let group: usize = 0; group < count; group++) {
    const record = records + group * GROUP_FIELDS * 8;
    const first = usize(load<f64>(record, FIRST_ROW * 8));
    const rows = usize(load<f64>(record, ROWS * 8));
    arrange(scratch, margins + (first << 2), labels + (first << 2), rows);
    if (shares) byRank(scratch, shares + (first << 2), rows, SHARES);
    if (rowPropensities) byRank(scratch, rowPropensities + (first << 2), rows, PROPENSITIES);
    if (weighs === BY_NDCG) findGains(scratch, rows, exponential, load<f64>(record, IDEAL * 8));
    if (weighs === BY_PRECISION) findPrecisions(scratch, rows);

    const spread = load<f32>(scratch, SCORES) !== load<f32>(scratch + (rows << 2), SCORES - 4);
    let pulls: f64 = 0;
    for (let upper: usize = 0; upper < top && upper + 1 < rows; upper++) {
      if (weighs === EQUALLY) equalChanges(scratch, upper, rows);
      if (weighs === BY_NDCG) gainChanges(scratch, upper, rows, discounts);
      if (weighs === BY_PRECISION) precisionChanges(scratch, upper, rows);
      if (shares) timesShares(scratch, upper, rows);
      if (rowPropensities) timesPropensities(scratch, upper, rows);
      findOdds(scratch, upper, rows);
      weighPairs(scratch, upper, rows, byScore && spread);
      pulls = addPairs(scratch, upper, rows, pulls);
    }

    const total = 2 * pulls;
    const norm = f32x4.splat(normalises && total !== 0 ? f32(log1p(total) / Math.LN2 / total) : 1);
    const weight = f32x4.splat(f32(load<f64>(record, WEIGHT * 8)));
    for (let row: usize = 0; row < rows; row++) {
      const sums = v128.load64_zero(scratch + (load<u32>(scratch + (row << 2), RANKS) << 3), SUMS);
      const pair = f32x4.mul(f32x4.mul(f32x4.mul(sums, norm), weight), f32x4.splat(overMeanWeight));
      v128.store64_lane(pairs + ((first + row) << 3), pair, 0);
    }
  }
}

/** Puts a group in order of score, with sums of zero. */
function arrange(scratch: usize, scores: usize, labels: usize, rows: usize): void {
  findRanks(scores, rows, scratch + RANKS, scratch + ODDS);
  for (let at: usize = 0; at < rows << 2; at += 4) {
    const rank = load<u32>(scratch + at, RANKS);
    store<f32>(scratch + (rank << 2), load<f32>(scores + at), SCORES);
    store<f32>(scratch + (rank << 2), load<f32>(labels + at), LABELS);
    store<u64>(scratch + 2 * at, 0, SUMS);
  }
  v128.store(scratch + (rows << 2), f32x4.splat(0), SCORES);
  v128.store(scratch + (rows << 2), f32x4.splat(NaN), LABELS);
}

// @noinline
function byRank(scratch: usize, values: usize, rows: usize, column: usize): void {
  for (let at: usize = 0; at < rows << 2; at += 4)
    store<f32>(scratch + column + (load<u32>(scratch + at, RANKS) << 2), load<f32>(values + at));
}

// @noinline
function timesShares(scratch: usize, upper: usize, rows: usize): void {
  const own = f64(load<f32>(scratch + (upper << 2), SHARES));
  for (let lower = upper + 1; lower < rows; lower++) {
    const wide = scratch + (lower << 3);
    const factor = own * f64(load<f32>(scratch + (lower << 2), SHARES));
    store<f64>(wide, load<f64>(wide, CHANGES) * factor, CHANGES);
  }
}

// @noinline
function timesPropensities(scratch: usize, upper: usize, rows: usize): void {
  const label = load<f32>(scratch + (upper << 2), LABELS);
  const own = f64(load<f32>(scratch + (upper << 2), PROPENSITIES));
  for (let lower = upper + 1; lower < rows; lower++) {
    const at = scratch + (lower << 2);
    const wide = scratch + (lower << 3);
    const other = f64(load<f32>(at, PROPENSITIES));
    const worse = label > load<f32>(at, LABELS) ? other : own;
    store<f64>(wide, load<f64>(wide, CHANGES) * ((2 * worse) / (own + other)), CHANGES);
  }
}

function equalChanges(scratch: usize, upper: usize, rows: usize): void {
  for (let at = (upper + 1) << 3; at < rows << 3; at += 16)
    v128.store(scratch + at, f64x2.splat(1), CHANGES);
}

function findGains(scratch: usize, rows: usize, exponential: bool, ideal: f64): void {
  for (let rank: usize = 0; rank < rows; rank++) {
    const label = load<f32>(scratch + (rank << 2), LABELS);
    const gain = exponential ? f64((i64(1) << i64(label)) - 1) : f64(label);
    store<f64>(scratch + (rank << 3), gain / ideal, GAINS);
  }
}

// @inline
function gainChanges(scratch: usize, upper: usize, rows: usize, discounts: usize): void {
  const gain = v128.load64_splat(scratch + (upper << 3), GAINS);
  const discount = v128.load64_splat(discounts + (upper << 3));
  for (let at = (upper + 1) << 3; at < rows << 3; at += 16) {
    const gains = f64x2.sub(gain, v128.load(scratch + at, GAINS));
    const change = f64x2.mul(gains, f64x2.sub(discount, v128.load(discounts + at)));
    v128.store(scratch + at, f64x2.abs(change), CHANGES);
  }
}

function findPrecisions(scratch: usize, rows: usize): void {
  let hits: f64 = 0;
  let reciprocals: f64 = 0;
  for (let rank: usize = 0; rank < rows; rank++) {
    const label = f64(load<f32>(scratch + (rank << 2), LABELS));
    hits += label;
    reciprocals += label / f64(rank + 1);
    store<f64>(scratch + (rank << 3), hits, HITS);
    store<f64>(scratch + (rank << 3), hits / f64(rank + 1), PRECISIONS);
    store<f64>(scratch + (rank << 3), reciprocals, RECIPROCALS);
  }
}

function precisionChanges(scratch: usize, upper: usize, rows: usize): void {
  const own = scratch + (upper << 3);
  const lowerLabel = 1 - f64(load<f32>(scratch + (upper << 2), LABELS));
  const precision = f64x2.splat((load<f64>(own, HITS) + lowerLabel) / f64(upper + 1));
  const reciprocals = v128.load64_splat(own, RECIPROCALS);
  const hits = v128.load64_splat(scratch + (rows << 3), HITS - 8);
  for (let at = own + 8; at < scratch + (rows << 3); at += 16) {
    const moved = f64x2.sub(precision, v128.load(at, PRECISIONS));
    const change = f64x2.sub(f64x2.add(moved, v128.load(at, RECIPROCALS - 8)), reciprocals);
    v128.store(at, f64x2.abs(f64x2.div(change, hits)), CHANGES);
  }
}

/** The worse row's score less the better one's, for four pairs. */
// @inline
function negatedLead(at: usize, score: v128, label: v128): v128 {
  const inOrder = f32x4.gt(label, v128.load(at, LABELS));
  return v128.xor(f32x4.sub(score, v128.load(at, SCORES)), i32x4.shl(inOrder, 31));
}

function findOdds(scratch: usize, upper: usize, rows: usize): void {
  const own = scratch + (upper << 2);
  const score = v128.load32_splat(own, SCORES);
  const label = v128.load32_splat(own, LABELS);
  let at = own + 4;
  do {
    const first = exp4(negatedLead(at, score, label));
    const second = exp4(negatedLead(at + 16, score, label));
    v128.store(at, first, ODDS);
    v128.store(at, second, ODDS + 16);
    at += 32;
  } while (at < scratch + (rows << 2));
}

/** A weight for each of two pairs: `change` over the gap between their scores. */
// @inline
function overGap(change: v128, gap: v128): v128 {
  return f64x2.div(change, f64x2.add(gap, f64x2.splat(SCORE_FLOOR)));
}

/** Turns odds into chances, and changes into weights. */
function weighPairs(scratch: usize, upper: usize, rows: usize, byScore: bool): void {
  const one = f32x4.splat(1);
  const score = v128.load32_splat(scratch + (upper << 2), SCORES);
  let lower = upper + 1;
  do {
    const at = scratch + (lower << 2);
    const wide = scratch + (lower << 3);
    v128.store(at, f32x4.div(one, f32x4.add(one, v128.load(at, ODDS))), ODDS);
    if (byScore) {
      const gap = f32x4.sub(score, v128.load(at, SCORES));
      v128.store(wide, overGap(v128.load(wide, CHANGES), widenLow(gap)), CHANGES);
      v128.store(wide, overGap(v128.load(wide, CHANGES + 16), widenHigh(gap)), CHANGES + 16);
    }
    lower += 4;
  } while (lower < rows);
}

// @inline
function pullOf(p: v128, weight: v128): v128 {
  return f64x2.mul(f64x2.sub(f64x2.splat(1), p), weight);
}

// @inline
function curvatureOf(p: v128, weight: v128): v128 {
  const slope = f64x2.pmax(f64x2.mul(p, f64x2.sub(f64x2.splat(1), p)), f64x2.splat(MIN_CURVATURE));
  return f64x2.mul(f64x2.add(slope, slope), weight);
}

/** Adds the pairs of one rank with all below it to their sums. Returns `pulls` with theirs added. */
function addPairs(scratch: usize, upper: usize, rows: usize, pulls: f64): f64 {
  const opposite = i32x4(SIGN, 0, SIGN, 0);
  const label = v128.load32_splat(scratch + (upper << 2), LABELS);
  // Of these two, only the first 64 bits count.
  let own = v128.load64_zero(scratch + (upper << 3), SUMS);
  let total = f64x2.splat(pulls);
  let lower = upper + 1;
  do {
    const at = scratch + (lower << 2);
    const wide = scratch + (lower << 3);
    const lowWeight = v128.load(wide, CHANGES);
    const highWeight = v128.load(wide, CHANGES + 16);
    const p = v128.load(at, ODDS);
    const lowP = widenLow(p);
    const highP = widenHigh(p);
    // Rows of equal label add zero, which changes no sum.
    const reversed = f32x4.lt(label, v128.load(at, LABELS));
    const paired = v128.or(reversed, f32x4.gt(label, v128.load(at, LABELS)));
    const pull = v128.and(narrow(pullOf(lowP, lowWeight), pullOf(highP, highWeight)), paired);
    const hess = v128.and(
      narrow(curvatureOf(lowP, lowWeight), curvatureOf(highP, highWeight)),
      paired,
    );
    const grad = v128.xor(pull, i32x4.shl(reversed, 31));

    const low = v128.shuffle<u32>(grad, hess, 0, 4, 1, 5);
    const high = v128.shuffle<u32>(grad, hess, 2, 6, 3, 7);
    v128.store(wide, f32x4.add(v128.load(wide, SUMS), low), SUMS);
    v128.store(wide, f32x4.add(v128.load(wide, SUMS + 16), high), SUMS + 16);
    own = addPairsInTurn(addPairsInTurn(own, v128.xor(low, opposite)), v128.xor(high, opposite));
    total = addInTurn(addInTurn(total, widenLow(pull)), widenHigh(pull));
    lower += 4;
  } while (lower < rows);
  v128.store64_lane(scratch + (upper << 3), own, 0, SUMS);
  return f64x2.extract_lane(total, 0);
}

// @inline
function addPairsInTurn(sum: v128, twoPairs: v128): v128 {
  return f32x4.add(f32x4.add(sum, twoPairs), upperHalf(twoPairs));
}

// @inline
function addInTurn(sum: v128, two: v128): v128 {
  return f64x2.add(f64x2.add(sum, two), upperHalf(two));
}
