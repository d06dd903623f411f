// Plain searches of a categorical feature: for several outputs, for one random candidate, and under
// LightGBM's smoothing. category-scratch.ts describes the memory.
import {
  ENTRY_BYTES,
  RESULT_COUNT,
  RESULT_LISTED_RIGHT,
  RULE_CAT_L2,
  RULE_CAT_SMOOTH,
  RULE_MIN_DATA_PER_GROUP,
} from "../../src/scoring/layout";
import { getFloat, setCode, setFloat } from "../records";
import {
  extraTrees,
  fillsLeaves,
  gradUnit,
  hasRows,
  hessUnit,
  lambda,
  leastHess,
  maxCatThreshold,
  outputs,
  result,
  ruleRecord,
  setExtraLambda,
  smooths,
  startFeature,
  totalHess,
} from "./best-split";
import { codeAt } from "./candidates";
import { INDICES, ITEMS, KEYS } from "./category-scratch";
import { positionAt, sortLeastScores } from "./least-scores";
import { projectedWeight } from "./outputs";
import { countOccupied, findOccupied } from "./plain-cuts";
import { addToSide, contentsOf, drawFor, isOccupied, offerSide, side, startSide } from "./side";

/** The feature being searched. */
let feature: usize = 0;
let entries: usize = 0;
let codes: usize = 0;
/** How many of its categories may be listed, and so have a key. */
let keyed: usize = 0;

/** As `searchCategories`. Unless the feature `divides` freely, categories are split off one at a time. */
export function searchCategoriesPlainly(
  scratch: usize,
  index: usize,
  sums: usize,
  count: usize,
  listed: usize,
  divides: bool,
): void {
  feature = index;
  entries = sums;
  codes = listed;
  const missing = sums + count * ENTRY_BYTES;
  const anyMissing = startFeature(contentsOf(missing));
  if (divides) tryDivisions(scratch, count);
  else if (extraTrees) {
    const occupied = countOccupied(sums, count);
    if (occupied > 0) tryAlone(findOccupied(sums, drawFor(index, occupied)), missing, anyMissing);
  } else {
    for (let i: usize = 0; i < count; i++)
      if (anyMissing || isOccupied(sums + i * ENTRY_BYTES)) tryAlone(i, missing, anyMissing);
  }
}

/** One category on the right: with missing values on the left, then beside it. */
function tryAlone(index: usize, missing: usize, anyMissing: bool): void {
  startSide(entries + index * ENTRY_BYTES, entries + (index + 1) * ENTRY_BYTES);
  let wins = offerSide(feature, false, true, 1);
  if (anyMissing) {
    addToSide(missing);
    wins = offerSide(feature, false, false, 1) || wins;
  }
  if (!wins) return;
  setFloat(result, RESULT_LISTED_RIGHT, 1);
  setCode(result, 0, codeAt(codes, index));
}

/** Tries the lightest categories on the right, then the heaviest on the left. */
function tryDivisions(scratch: usize, count: usize): void {
  const asXGBoost = !smooths && !extraTrees;
  writeKeys(scratch, count, asXGBoost);
  if (keyed === 0) return;
  const most = usize(min(f64(asXGBoost ? keyed - 1 : (keyed + 1) / 2), maxCatThreshold - 1));
  if (most === 0) return;
  const longest = extraTrees ? drawFor(feature, most) + 1 : most;
  setExtraLambda(getFloat(ruleRecord, RULE_CAT_L2));
  tryRuns(scratch, longest, false);
  tryRuns(scratch, longest, true);
  setExtraLambda(0);
}

/** A category that gets no key stays with the unlisted ones. XGBoost gives even the empty ones theirs. */
function writeKeys(scratch: usize, count: usize, keysEmpty: bool): void {
  const smoothing = getFloat(ruleRecord, RULE_CAT_SMOOTH);
  const leastRows = i64(ceil(smoothing));
  const l2 = smooths ? smoothing : lambda;
  let next: usize = 0;
  for (let index: usize = 0; index < count; index++) {
    const entry = entries + index * ENTRY_BYTES;
    if (!keysEmpty && !(hasRows(load<i64>(entry, 8), leastRows) && isOccupied(entry))) continue;
    const key = outputs > 1 ? projectedWeight(entry, l2) : weightOf(entry, l2);
    store<f64>(scratch + (next << 3), key, KEYS);
    store<u16>(scratch + (next++ << 1), index, INDICES);
  }
  keyed = next;
}

// @inline
function weightOf(entry: usize, l2: f64): f64 {
  const hess = load<i64>(entry, 8);
  return hess > 0 ? (-f64(load<i64>(entry)) * gradUnit) / (f64(hess) * hessUnit + l2) : 0;
}

/** The index of the entry that comes at this rank. */
// @inline
function indexAt(scratch: usize, rank: usize): usize {
  return load<u16>(scratch + (positionAt(scratch + ITEMS, rank) << 1), INDICES);
}

/** Lists 1…`longest` categories from one end. A run is tried once it has gained a group's worth of rows. */
function tryRuns(scratch: usize, longest: usize, mirrored: bool): void {
  sortLeastScores(scratch + KEYS, keyed, longest, mirrored, scratch + ITEMS);
  const groupRows = i64(getFloat(ruleRecord, RULE_MIN_DATA_PER_GROUP));
  let triedHess: i64 = 0;
  let best: usize = 0;
  startSide(0, 0);
  for (let length: usize = 1; length <= longest; length++) {
    addToSide(entries + indexAt(scratch, length - 1) * ENTRY_BYTES);
    if (extraTrees && length < longest) continue;
    const hess = i64x2.extract_lane(side, 1);
    if (groupRows > 0) {
      if (!hasRows(hess - triedHess, groupRows) || !hasRows(totalHess - hess, groupRows)) continue;
      if (!fillsLeaves(hess) || (outputs === 1 && hess < leastHess)) continue;
      triedHess = hess;
    }
    if (offerSide(feature, mirrored, !mirrored, 0)) best = length;
  }
  if (best === 0) return;
  setFloat(result, RESULT_COUNT, f64(best));
  setFloat(result, RESULT_LISTED_RIGHT, f64(!mirrored));
  for (let rank: usize = 0; rank < best; rank++)
    setCode(result, rank, codeAt(codes, indexAt(scratch, rank)));
}
