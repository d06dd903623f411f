// The running sums' high halves, as float32, bound the scores of four cuts at a time. Only where
// that bound reaches the bar are the cuts scored exactly.
import { ENTRY_BYTES } from "../src/layout";
import {
  bar,
  leastHess,
  offer,
  startFeature,
  totalGrad,
  totalHess,
  unitLambda,
} from "./best-split";
import { HIGH_UNIT, reaches } from "./bound";

const LANES: usize = 4;
/** In high halves: covers the low halves of a sum, and of the total that it is taken from. */
const SLACK: f32 = 2;
/** Covers the bound's own roundings to float32. */
const ROUNDING_ALLOWANCE: f64 = 1 - 2e-6;
/** A larger λ is taken as this, which only loosens the bound and keeps its products finite. */
const LARGEST_LAMBDA: f64 = 1e15;

/**
 * Tries every cut of a numeric feature, in XGBoost's order: ascending with missing values on the
 * right; then, if the node has any, descending with them on the left.
 */
export function searchNumeric(feature: usize, entries: usize, bins: usize): void {
  const missing = entries + bins * ENTRY_BYTES;
  const anyMissing = startFeature(v128.load(missing));
  scan(feature, entries, entries, bins, ENTRY_BYTES);
  if (anyMissing) scan(feature, entries, missing - ENTRY_BYTES, bins, -ENTRY_BYTES);
}

// @inline
function highBar(): v128 {
  return f32x4.splat(f32((bar / HIGH_UNIT) * ROUNDING_ALLOWANCE));
}

/** The most that G² can be. */
// @inline
function squared(grads: v128): v128 {
  const size = f32x4.add(f32x4.convert_i32x4_s(i32x4.abs(grads)), f32x4.splat(SLACK));
  return f32x4.mul(size, size);
}

/** Passes the bins from `first` on, `step` bytes apart. */
function scan(feature: usize, entries: usize, first: usize, bins: usize, step: i32): void {
  const gradTotal = i32x4.splat(i32(totalGrad >> 32));
  // One less, so that what remains of it is never above the other side's true sum.
  const hessTotal = i32x4.splat(i32(totalHess >> 32) - 1);
  const least = i32x4.splat(i32(leastHess >> 32));
  const tooLight = i32x4.sub(least, i32x4.splat(1));
  const lambda = f32x4.splat(f32(min(LARGEST_LAMBDA, unitLambda / HIGH_UNIT)));
  const end = first + (bins & ~(LANES - 1)) * step;
  let passed = i64x2.splat(0);
  let entry = first;
  while (entry !== end) {
    const needed = highBar();
    let before = passed;
    let hopeful = false;
    // No call is made in this loop, so that its vectors stay in registers.
    do {
      before = passed;
      const a = i64x2.add(before, v128.load(entry));
      const b = i64x2.add(a, v128.load(entry + step));
      const c = i64x2.add(b, v128.load(entry + 2 * step));
      passed = i64x2.add(c, v128.load(entry + 3 * step));
      entry += LANES * step;
      const ab = v128.shuffle<u32>(a, b, 1, 3, 5, 7);
      const cd = v128.shuffle<u32>(c, passed, 1, 3, 5, 7);
      const grads = v128.shuffle<u32>(ab, cd, 0, 2, 4, 6);
      const hess = v128.shuffle<u32>(ab, cd, 1, 3, 5, 7);
      const otherHess = i32x4.sub(hessTotal, hess);
      const h = f32x4.add(f32x4.convert_i32x4_s(i32x4.max_s(hess, least)), lambda);
      const otherH = f32x4.add(f32x4.convert_i32x4_s(i32x4.max_s(otherHess, least)), lambda);
      const scores = f32x4.add(
        f32x4.mul(squared(grads), otherH),
        f32x4.mul(squared(i32x4.sub(gradTotal, grads)), h),
      );
      const ruledOut = v128.or(
        f32x4.lt(scores, f32x4.mul(f32x4.mul(needed, h), otherH)),
        i32x4.lt_s(i32x4.min_s(hess, otherHess), tooLight),
      );
      hopeful = i32x4.bitmask(ruledOut) !== 0xf;
    } while (!hopeful && entry !== end);
    if (hopeful) tryCuts(feature, entries, entry - LANES * step, entry, step, before);
  }
  tryCuts(feature, entries, end, first + bins * step, step, passed);
}

/** Offers the cut after each bin from `first` to `end`, given the sums of the bins before them. */
function tryCuts(
  feature: usize,
  entries: usize,
  first: usize,
  end: usize,
  step: i32,
  before: v128,
): void {
  let grad = i64x2.extract_lane(before, 0);
  let hess = i64x2.extract_lane(before, 1);
  for (let entry = first; entry !== end; entry += step) {
    grad += load<i64>(entry);
    hess += load<i64>(entry, 8);
    const otherGrad = totalGrad - grad;
    const otherHess = totalHess - hess;
    if (!reaches(f64(grad), f64(hess), f64(otherGrad), f64(otherHess))) continue;
    // An empty bin repeats the last candidate, and the first of equals wins.
    if (!v128.any_true(v128.load(entry))) continue;
    const bin = (entry - entries) / ENTRY_BYTES;
    if (step > 0) offer(feature, grad, hess, false, bin + 1);
    else offer(feature, otherGrad, otherHess, true, bin);
  }
}
