import { ENTRY_BYTES } from "../src/layout";
import { offer, totalGrad, totalHess } from "./best-split";
import { mayReachBar, reaches } from "./bound";

/** Bins are ruled out this many at a time. */
const BLOCK_BINS: usize = 16;

/**
 * Tries every cut of a numeric feature, in XGBoost's order: ascending with missing values on the
 * right; then, if the node has any, descending with them on the left.
 */
export function searchNumeric(feature: usize, entries: usize, bins: usize): void {
  const missing = entries + bins * ENTRY_BYTES;
  scan(feature, entries, entries, bins, ENTRY_BYTES);
  if (v128.any_true(v128.load(missing)))
    scan(feature, entries, missing - ENTRY_BYTES, bins, -ENTRY_BYTES);
}

/** Passes the bins from `first` on, `step` bytes apart. Most blocks need no closer look. */
function scan(feature: usize, entries: usize, first: usize, bins: usize, step: i32): void {
  let passed = i64x2.splat(0);
  let entry = first;
  for (let left = bins; left > 0; ) {
    const count = min(left, BLOCK_BINS);
    const start = entry;
    const before = passed;
    let low = i32x4.splat(i32.MAX_VALUE);
    let high = i32x4.splat(i32.MIN_VALUE);
    for (const end = entry + count * step; entry !== end; entry += step) {
      passed = i64x2.add(passed, v128.load(entry));
      low = i32x4.min_s(low, passed);
      high = i32x4.max_s(high, passed);
    }
    if (mayReachBar(low, high)) {
      const grad = i64x2.extract_lane(before, 0);
      tryCuts(feature, entries, start, entry, step, grad, i64x2.extract_lane(before, 1));
    }
    left -= count;
  }
}

/** Offers the cut after each bin from `first` to `end`, given the sums of the bins before them. */
function tryCuts(
  feature: usize,
  entries: usize,
  first: usize,
  end: usize,
  step: i32,
  gradBefore: i64,
  hessBefore: i64,
): void {
  let grad = gradBefore;
  let hess = hessBefore;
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
