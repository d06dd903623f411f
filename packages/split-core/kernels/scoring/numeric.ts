import { ENTRY_BYTES } from "../../src/scoring/layout";
import { extraTrees, outputs, startFeature } from "./best-split";
import {
  boundRunningSums,
  codeAt,
  firstPromising,
  nextPromising,
  offerCandidate,
} from "./candidates";
import { tryEveryCut, tryRandomCut } from "./plain-cuts";

/**
 * Tries every cut of a numeric feature, in XGBoost's order: ascending with missing values on the
 * right; then, if the node has any, descending with them on the left.
 * `entries` holds the sums of `count` bins, then those of missing values.
 */
export function searchNumeric(
  room: usize,
  feature: usize,
  entries: usize,
  count: usize,
  codes: usize,
): void {
  if (count === 0) return;
  if (extraTrees) tryRandomCut(feature, entries, count, codes);
  else if (outputs > 1) tryEveryCut(feature, entries, count);
  else tryPromisingCuts(room, feature, entries, count, codes);
}

// @inline
function tryPromisingCuts(
  room: usize,
  feature: usize,
  entries: usize,
  count: usize,
  codes: usize,
): void {
  const missing = entries + count * ENTRY_BYTES;
  const anyMissing = startFeature(v128.load(missing));
  const zero = i64x2.splat(0);
  // Without missing values, the last cut would leave nothing on the right.
  const cuts = count - usize(!anyMissing);
  if (boundRunningSums(room, entries, cuts, ENTRY_BYTES, zero, true)) {
    for (let i = firstPromising(feature); i < cuts; i = nextPromising(i + 1))
      offerCandidate(feature, i, codeAt(codes, i) + 1);
  }
  if (
    anyMissing &&
    boundRunningSums(room, missing - ENTRY_BYTES, cuts, -ENTRY_BYTES, zero, false)
  ) {
    for (let i = firstPromising(feature); i < cuts; i = nextPromising(i + 1))
      offerCandidate(feature, i, codeAt(codes, cuts - 1 - i));
  }
}
