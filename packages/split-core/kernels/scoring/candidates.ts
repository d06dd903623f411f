// Rules out most of a feature's candidates without scoring them. One side of each candidate is a
// sum of histogram entries, and the high halves of those sums, as float32, bound four scores at a time.
//
// Room: for each block of four candidates, [the sums before the block: two i64][four float32 bounds]
import { ENTRY_BYTES } from "../../src/scoring/layout";
import {
  bar,
  gainOf,
  leastHess,
  offerGain,
  raiseBarTo,
  totalGrad,
  totalHess,
  unitLambda,
} from "./best-split";
import { HIGH_UNIT } from "./bound";

const LANES: usize = 4;
const BLOCK_BYTES: usize = 32;
const BOUNDS: usize = 16;
/** The room that each candidate takes, up to a whole block. */
export const CANDIDATE_BYTES: usize = BLOCK_BYTES / LANES;
/** In high halves: covers the low halves of a sum, and of the total that it is taken from. */
const SLACK: f32 = 2;
/** Covers the bound's own roundings to float32. */
const ROUNDING_ALLOWANCE: f64 = 1 - 2e-6;
/** A larger λ is taken as this, which only loosens the bound and keeps its products finite. */
const LARGEST_LAMBDA: f64 = 1e15;
/** In high halves, far less than any hessian that a child may have. It keeps 0 / 0 out of a bound. */
const SMALLEST_LAMBDA: f64 = 1e-17;

/** The candidates that were bounded last. */
let blocks: usize = 0;
let entries: usize = 0;
let step: i32 = 0;
let count: usize = 0;
let cumulative = false;
let sumsGoLeft = false;
/** The one with the highest bound, and its gain. */
let likeliest: usize = 0;
let likeliestGain: f64 = 0;

/**
 * Bounds the candidates whose one side is `start` plus the first 1, 2, … `length` entries, which are
 * `stride` bytes apart. False if none can be the node's best. It may read three entries further.
 */
export function boundRunningSums(
  room: usize,
  first: usize,
  length: usize,
  stride: i32,
  start: v128,
  goLeft: bool,
): bool {
  return boundAll(room, first, length, stride, start, goLeft, true);
}

/** The same for the candidates whose right side is `start` plus one entry. */
export function boundSingles(room: usize, first: usize, length: usize, start: v128): bool {
  return boundAll(room, first, length, ENTRY_BYTES, start, false, false);
}

// @inline
function boundAll(
  room: usize,
  first: usize,
  length: usize,
  stride: i32,
  start: v128,
  goLeft: bool,
  running: bool,
): bool {
  if (length === 0) return false;
  const gradTotal = i32x4.splat(i32(totalGrad >> 32));
  // One less, so that what remains of it is never above the other side's true sum.
  const hessTotal = i32x4.splat(i32(totalHess >> 32) - 1);
  const least = i32x4.splat(i32(leastHess >> 32));
  const tooLight = i32x4.splat(i32(leastHess >> 32) - 1);
  const highLambda = unitLambda * (1 / HIGH_UNIT) + SMALLEST_LAMBDA;
  const lambda = f32x4.splat(f32(highLambda < LARGEST_LAMBDA ? highLambda : LARGEST_LAMBDA));
  const end = room + ((length + LANES - 1) / LANES) * BLOCK_BYTES;
  let passed = start;
  let entry = first;
  let block = room;
  let bounds = f32x4.splat(0);
  let peaks = bounds;
  do {
    peaks = f32x4.pmax(peaks, bounds);
    v128.store(block, passed);
    const a = i64x2.add(passed, v128.load(entry));
    const b = i64x2.add(running ? a : passed, v128.load(entry + stride));
    const c = i64x2.add(running ? b : passed, v128.load(entry + 2 * stride));
    const d = i64x2.add(running ? c : passed, v128.load(entry + 3 * stride));
    if (running) passed = d;
    const ab = v128.shuffle<u32>(a, b, 1, 3, 5, 7);
    const cd = v128.shuffle<u32>(c, d, 1, 3, 5, 7);
    const grads = v128.shuffle<u32>(ab, cd, 0, 2, 4, 6);
    const hess = v128.shuffle<u32>(ab, cd, 1, 3, 5, 7);
    const otherHess = i32x4.sub(hessTotal, hess);
    const h = f32x4.add(f32x4.convert_i32x4_s(i32x4.max_s(hess, least)), lambda);
    const otherH = f32x4.add(f32x4.convert_i32x4_s(i32x4.max_s(otherHess, least)), lambda);
    const scores = f32x4.add(
      f32x4.div(squared(grads), h),
      f32x4.div(squared(i32x4.sub(gradTotal, grads)), otherH),
    );
    bounds = v128.andnot(scores, i32x4.gt_s(tooLight, i32x4.min_s(hess, otherHess)));
    v128.store(block, bounds, BOUNDS);
    entry += LANES * stride;
    block += BLOCK_BYTES;
  } while (block !== end);
  const past = i32x4.gt_s(i32x4(0, 1, 2, 3), i32x4.splat(i32((length - 1) % LANES)));
  peaks = f32x4.pmax(peaks, v128.andnot(bounds, past));
  if (!v128.any_true(f32x4.ge(peaks, highBar()))) return false;

  blocks = room;
  entries = first;
  step = stride;
  count = length;
  cumulative = running;
  sumsGoLeft = goLeft;
  peaks = f32x4.pmax(peaks, v128.shuffle<u32>(peaks, peaks, 2, 3, 0, 1));
  peaks = f32x4.pmax(peaks, v128.shuffle<u32>(peaks, peaks, 1, 0, 3, 2));
  likeliest = nextReaching(0, peaks);
  return true;
}

/** The most that G² can be. */
// @inline
function squared(grads: v128): v128 {
  const size = f32x4.add(f32x4.convert_i32x4_s(i32x4.abs(grads)), f32x4.splat(SLACK));
  return f32x4.mul(size, size);
}

// @inline
function highBar(): v128 {
  return f32x4.splat(f32(bar * (ROUNDING_ALLOWANCE / HIGH_UNIT)));
}

/** Raises the bar to the candidate with the highest bound, and gives the first that may reach it. */
export function firstPromising(feature: usize): usize {
  const left = leftSums(likeliest);
  likeliestGain = raiseBarTo(feature, i64x2.extract_lane(left, 0), i64x2.extract_lane(left, 1));
  return nextPromising(0);
}

/** The first candidate from this one on that may reach the bar; if none, at least their number. */
// @inline
export function nextPromising(from: usize): usize {
  return nextReaching(from, highBar());
}

function nextReaching(from: usize, needed: v128): usize {
  const length = count;
  const room = blocks;
  let wanted = 0xf << i32(from % LANES);
  for (let index = from & ~(LANES - 1); index < length; index += LANES, wanted = 0xf) {
    const bounds = v128.load(room + index * CANDIDATE_BYTES, BOUNDS);
    const lanes = i32x4.bitmask(f32x4.ge(bounds, needed)) & wanted;
    if (lanes) return index + ctz(lanes);
  }
  return length;
}

// @inline
function leftSums(index: usize): v128 {
  const first = index & ~(LANES - 1);
  let sums = v128.load(blocks + first * CANDIDATE_BYTES);
  for (let at = cumulative ? first : index; at <= index; at++)
    sums = i64x2.add(sums, v128.load(entries + at * step));
  return sumsGoLeft ? sums : i64x2.sub(i64x2(totalGrad, totalHess), sums);
}

/** Offers one of the candidates, with missing values on the side that the entries do not go to. */
export function offerCandidate(feature: usize, index: usize, detail: usize): bool {
  // An empty entry repeats the last candidate, and the first of equals wins.
  if (!v128.any_true(v128.load(entries + index * step))) return false;
  const left = leftSums(index);
  const grad = i64x2.extract_lane(left, 0);
  const hess = i64x2.extract_lane(left, 1);
  const gain = index === likeliest ? likeliestGain : gainOf(feature, grad, hess);
  return offerGain(gain, feature, grad, hess, !sumsGoLeft, detail);
}

/**
 * A histogram has an entry for each of a feature's bins, or only for those whose u16 codes are
 * listed, ascending, at `codes`. This gives an entry's bin; `codes` is 0 for the first kind.
 */
// @inline
export function codeAt(codes: usize, index: usize): usize {
  return codes ? usize(load<u16>(codes + (index << 1))) : index;
}
