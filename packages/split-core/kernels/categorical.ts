// Scratch: the chosen keys, a u64 each. A key is a category's leaf weight
// as a sort key, above its code, so equal weights keep code order as in XGBoost's stable sort.
import { ENTRY_BYTES, RESULT_CODES, RESULT_LISTED_RIGHT } from "../src/layout";
import {
  leafWeight,
  maxCatThreshold,
  maxCatToOnehot,
  offer,
  result,
  startFeature,
  totalGrad,
  totalHess,
  unitLambda,
  unitWeight,
} from "./best-split";
import { fromSortKey, setFloat, sortKey } from "./records";

/** The scratch that `searchCategories` uses. */
export const CATEGORY_SCRATCH: usize = 65536 * 8;
/** Covers the rounding of a weight to float32. */
const ROUNDING_ALLOWANCE: f64 = 1 - 1e-6;

/** `entries` holds the sums of each of the `levels` categories, then those of missing values. */
export function searchCategories(
  scratch: usize,
  feature: usize,
  entries: usize,
  levels: usize,
): void {
  startFeature(v128.load(entries + levels * ENTRY_BYTES));
  if (f64(levels) < maxCatToOnehot) searchOneHot(feature, entries, levels);
  else
    searchPartition(
      scratch,
      feature,
      entries,
      levels,
      usize(min(f64(levels), maxCatThreshold)) - 1,
    );
}

/** Tries each category alone on the right: with missing values on the left, then beside it. */
function searchOneHot(feature: usize, entries: usize, levels: usize): void {
  const missingGrad = load<i64>(entries + levels * ENTRY_BYTES);
  const missingHess = load<i64>(entries + levels * ENTRY_BYTES, 8);
  for (let code: usize = 0; code < levels; code++) {
    const grad = totalGrad - load<i64>(entries + code * ENTRY_BYTES);
    const hess = totalHess - load<i64>(entries + code * ENTRY_BYTES, 8);
    const withMissingLeft = offer(feature, grad, hess, true, 1);
    if (offer(feature, grad - missingGrad, hess - missingHess, false, 1) || withMissingLeft) {
      setFloat(result, RESULT_LISTED_RIGHT, 1);
      setFloat(result, RESULT_CODES, f64(code));
    }
  }
}

/**
 * Orders the categories by leaf weight. Tries the lightest 1…`most` on the right, then the heaviest
 * 1…`most` on the left; missing values go with the rest.
 */
function searchPartition(
  scratch: usize,
  feature: usize,
  entries: usize,
  levels: usize,
  most: usize,
): void {
  const chosen = scratch;
  for (let pass = 0; pass < 2; pass++) {
    const listedRight = pass === 0;
    // Inverted keys sort in reverse.
    const flip: u64 = listedRight ? 0 : u64.MAX_VALUE;
    chooseLeast(entries, levels, flip, chosen, most);

    let grad: i64 = 0;
    let hess: i64 = 0;
    let listed: usize = 0;
    for (let count: usize = 1; count <= most; count++) {
      const entry = entries + codeAt(chosen, count - 1, flip) * ENTRY_BYTES;
      grad += load<i64>(entry);
      hess += load<i64>(entry, 8);
      const better = listedRight
        ? offer(feature, totalGrad - grad, totalHess - hess, true, count)
        : offer(feature, grad, hess, false, count);
      if (better) listed = count;
    }
    if (listed > 0) setFloat(result, RESULT_LISTED_RIGHT, f64(listedRight));
    for (let i: usize = 0; i < listed; i++) {
      setFloat(result, RESULT_CODES + i32(i), f64(codeAt(chosen, i, flip)));
    }
  }
}

// @inline
function codeAt(chosen: usize, index: usize, flip: u64): usize {
  return usize(load<u64>(chosen + (index << 3)) ^ flip);
}

/** Writes the `count` least keys to `heap`, ascending, without sorting the rest, or even working most of them out. */
function chooseLeast(entries: usize, levels: usize, flip: u64, heap: usize, count: usize): void {
  if (count === 0) return;
  for (let i: usize = 0; i < count; i++) store<u64>(heap + (i << 3), u64.MAX_VALUE);
  const sign: f64 = flip ? -1 : 1;
  const lambda = unitLambda;
  // Once none of the chosen lies on the far side of zero: the least G / (H + λ) that can join them.
  let needed = f64.NaN;
  for (let i: usize = 0; i < levels; i++) {
    // From the end whose keys win ties, or every empty category would displace the one before.
    const code = flip ? levels - 1 - i : i;
    const grad = load<i64>(entries + code * ENTRY_BYTES);
    const hess = load<i64>(entries + code * ENTRY_BYTES, 8);
    if (sign * f64(grad) < needed * (f64(hess) + lambda)) continue;
    const key = ((u64(sortKey(f32(leafWeight(grad, hess)))) << 32) | u64(code)) ^ flip;
    if (key >= load<u64>(heap)) continue;
    replaceLargest(heap, count, key);
    const size = -sign * f64(fromSortKey(u32((load<u64>(heap) ^ flip) >> 32)));
    if (size === 0) needed = f64.MIN_NORMAL_VALUE;
    else if (size > f32.MIN_NORMAL_VALUE && size < f32.MAX_VALUE)
      needed = (size / unitWeight) * ROUNDING_ALLOWANCE;
  }
  for (let size = count - 1; size > 0; size--) {
    const largest = load<u64>(heap);
    replaceLargest(heap, size, load<u64>(heap + (size << 3)));
    store<u64>(heap + (size << 3), largest);
  }
}

function replaceLargest(heap: usize, size: usize, key: u64): void {
  let hole: usize = 0;
  for (let child: usize = 1; child < size; child = 2 * hole + 1) {
    const at = heap + (child << 3);
    child += usize(child + 1 < size) & usize(load<u64>(at, 8) > load<u64>(at));
    const larger = load<u64>(heap + (child << 3));
    if (larger <= key) break;
    store<u64>(heap + (hole << 3), larger);
    hole = child;
  }
  store<u64>(heap + (hole << 3), key);
}
