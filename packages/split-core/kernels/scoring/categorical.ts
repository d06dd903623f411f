// Searches a categorical feature as XGBoost does. category-scratch.ts describes the memory.
import {
  ENTRY_BYTES,
  RESULT_CODES,
  RESULT_COUNT,
  RESULT_LISTED_RIGHT,
} from "../../src/scoring/layout";
import { getFloat, setCode, setFloat } from "../records";
import {
  extraTrees,
  maxCatThreshold,
  maxCatToOnehot,
  offer,
  outputs,
  result,
  smooths,
  startFeature,
  totalGrad,
  totalHess,
} from "./best-split";
import { reaches } from "./bound";
import {
  boundRunningSums,
  boundSingles,
  codeAt,
  firstPromising,
  nextPromising,
  offerCandidate,
} from "./candidates";
import { LARGEST_KEY, mirrorKeys, writeKeys } from "./category-keys";
import {
  CHUNK,
  CHUNK_CANDIDATES,
  CHUNK_ENTRIES,
  ITEMS,
  KEYS,
  MIRRORED_KEYS,
} from "./category-scratch";
import { ITEM_BYTES, keyOf, positionOf, sortLeast } from "./least-keys";
import { searchCategoriesPlainly } from "./plain-categories";

/** The feature being searched. A category that has no entry is empty. */
let feature: usize = 0;
let entries: usize = 0;
let count: usize = 0;
let codes: usize = 0;
let levels: usize = 0;
/** Whether positions count from the last category. */
let mirrored = false;

/** `sums` holds the entries of `length` of the feature's categories, then that of missing values. */
export function searchCategories(
  scratch: usize,
  index: usize,
  sums: usize,
  length: usize,
  listed: usize,
  allLevels: usize,
): void {
  const divides = f64(allLevels) >= maxCatToOnehot;
  if (extraTrees || outputs > 1 || (smooths && divides)) {
    searchCategoriesPlainly(scratch, index, sums, length, listed, divides);
    return;
  }
  const missing = v128.load(sums + length * ENTRY_BYTES);
  const anyMissing = startFeature(missing);
  if (length + usize(anyMissing) < 2) return;
  feature = index;
  entries = sums;
  count = length;
  codes = listed;
  levels = allLevels;
  if (divides) searchPartition(scratch, anyMissing);
  else if (anyMissing) searchOneHotWithMissing(scratch + ITEMS, missing);
  else if (boundSingles(scratch + ITEMS, sums, length, missing)) {
    for (let i = firstPromising(index); i < length; i = nextPromising(i + 1))
      if (offerCandidate(index, i, 1)) listAlone(codeAt(listed, i));
  }
}

function listAlone(code: usize): void {
  setFloat(result, RESULT_LISTED_RIGHT, 1);
  setCode(result, 0, code);
}

/** Tries each category alone on the right: with missing values on the left, then beside it. */
function searchOneHotWithMissing(room: usize, missing: v128): void {
  const withLeft = boundSingles(room, entries, count, i64x2.splat(0));
  if (withLeft) firstPromising(feature);
  const withRight = boundSingles(room, entries, count, missing);
  if (withRight) firstPromising(feature);
  if (!withLeft && !withRight && !mayWin(missing)) return;
  let triedEmpty = count === levels;
  for (let i: usize = 0; i <= count; i++) {
    // Only the first empty category can win, by leaving missing values on their own.
    if (!triedEmpty && (i === count || codeAt(codes, i) !== i)) {
      triedEmpty = true;
      offerAlone(i, missing, false);
    }
    if (i === count) break;
    const own = v128.load(entries + i * ENTRY_BYTES);
    offerAlone(codeAt(codes, i), own, true);
    offerAlone(codeAt(codes, i), i64x2.add(own, missing), false);
  }
}

// @inline
function mayWin(side: v128): bool {
  const grad = i64x2.extract_lane(side, 0);
  const hess = i64x2.extract_lane(side, 1);
  return reaches(f64(grad), f64(hess), f64(totalGrad - grad), f64(totalHess - hess));
}

// @inline
function offerAlone(code: usize, right: v128, missingLeft: bool): void {
  const grad = totalGrad - i64x2.extract_lane(right, 0);
  const hess = totalHess - i64x2.extract_lane(right, 1);
  if (mayWin(right) && offer(feature, grad, hess, missingLeft, 1)) listAlone(code);
}

/**
 * Orders the categories by leaf weight, and equal weights by code, as XGBoost's stable sort does.
 * Tries the lightest 1…`most` on the right, then the heaviest 1…`most` on the left; missing values go
 * with the rest. Empty categories weigh 0: they add no candidate, but are listed and count towards `most`.
 */
function searchPartition(scratch: usize, anyMissing: bool): void {
  const most = usize(min(f64(levels), maxCatThreshold)) - 1;
  if (most === 0) return;
  const items = scratch + ITEMS;
  const ceiling = levels - count >= most ? 0 : LARGEST_KEY;
  writeKeys(entries, count, scratch + KEYS);
  mirrored = false;
  let sorted = sortLeast(scratch, scratch + KEYS, count, most, ceiling, items);
  // With no missing values, the heaviest on the left are the lightest on the right again.
  if (tryLightest(scratch, sorted, most) + 1 >= count && !anyMissing) return;

  mirrored = true;
  if (sorted === count) mirrorItems(items);
  else {
    mirrorKeys(scratch + KEYS, count, scratch + MIRRORED_KEYS);
    sorted = sortLeast(scratch, scratch + MIRRORED_KEYS, count, most, ceiling, items);
  }
  tryLightest(scratch, sorted, most);
}

function mirrorItems(items: usize): void {
  const last = i64(count - 1);
  for (let low = items, high = items + (count - 1) * ITEM_BYTES; low <= high; low += ITEM_BYTES) {
    // Subtracting negates the key and mirrors the position at once.
    const item = load<i64>(low);
    store<i64>(low, last - load<i64>(high));
    store<i64>(high, last - item);
    high -= ITEM_BYTES;
  }
}

/** Offers each run of the first sorted items that keeps within `most` categories. Returns how many there are. */
function tryLightest(scratch: usize, sorted: usize, most: usize): usize {
  const items = scratch + ITEMS;
  let runs = min(sorted, most);
  while (runs > 0 && runs + emptiesBefore(items, runs - 1) > most) runs--;
  const origin = mirrored ? entries + (count - 1) * ENTRY_BYTES : entries;
  const step = mirrored ? -ENTRY_BYTES : ENTRY_BYTES;
  let passed = i64x2.splat(0);
  let best: usize = 0;
  for (let first: usize = 0; first < runs; first += CHUNK_ENTRIES) {
    const length = min(CHUNK_ENTRIES, runs - first);
    const before = passed;
    for (let i: usize = 0; i < length; i++) {
      const entry = v128.load(origin + positionOf(items, first + i) * step);
      v128.store(scratch + i * ENTRY_BYTES, entry, CHUNK);
      passed = i64x2.add(passed, entry);
    }
    const room = scratch + CHUNK_CANDIDATES;
    if (!boundRunningSums(room, scratch + CHUNK, length, ENTRY_BYTES, before, mirrored)) continue;
    for (let i = firstPromising(feature); i < length; i = nextPromising(i + 1))
      if (offerCandidate(feature, i, 0)) best = first + i + 1;
  }
  if (best > 0) listLightest(items, best);
  return runs;
}

/** Turns a code into its place from the end that positions count from, and back. */
// @inline
function placeOf(code: usize): usize {
  return mirrored ? levels - 1 - code : code;
}

// @inline
function codeOf(position: usize): usize {
  return codeAt(codes, mirrored ? count - 1 - position : position);
}

// @inline
function emptiesBefore(items: usize, index: usize): usize {
  const key = keyOf(items, index);
  const position = positionOf(items, index);
  return key < 0 ? 0 : key > 0 ? levels - count : placeOf(codeOf(position)) - position;
}

function listLightest(items: usize, run: usize): void {
  const listed = run + emptiesBefore(items, run - 1);
  setFloat(result, RESULT_COUNT, f64(listed));
  setFloat(result, RESULT_LISTED_RIGHT, f64(!mirrored));
  for (let i: usize = 0; i < run; i++) setCode(result, i, codeOf(positionOf(items, i)));
  for (let next = run, position: usize = 0, place: usize = 0; next < listed; place++) {
    const occupied = usize(position < count && placeOf(codeOf(position)) === place);
    setCode(result, next, placeOf(place));
    position += occupied;
    next += 1 - occupied;
  }
}

/** Puts the codes of the node's best split, which is on a category, in ascending order. */
export function sortListedCodes(scratch: usize): void {
  const listed = usize(getFloat(result, RESULT_COUNT));
  if (listed === 1) return;
  for (let i: usize = 0; i < listed; i++)
    store<u32>(scratch + (i << 2), load<u16>(result + (i << 1), RESULT_CODES * 8), KEYS);
  sortLeast(scratch, scratch + KEYS, listed, listed, LARGEST_KEY, scratch + ITEMS);
  for (let i: usize = 0; i < listed; i++) setCode(result, i, keyOf(scratch + ITEMS, i));
}
