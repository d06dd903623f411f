// Plain searches of a numeric feature. `entries` holds the sums of `count` bins, then those of missing values.
import { ENTRY_BYTES } from "../../src/scoring/layout";
import { outputs, startFeature } from "./best-split";
import { codeAt } from "./candidates";
import { addToSide, contentsOf, drawFor, isOccupied, offerSide, startSide } from "./side";

/** In XGBoost's order. Every bin has an entry. */
export function tryEveryCut(feature: usize, entries: usize, count: usize): void {
  const anyMissing = startFeature(contentsOf(entries + count * ENTRY_BYTES));
  startSide(0, 0);
  for (let bin: usize = 0; bin < count; bin++) {
    if (!isOccupied(entries + bin * ENTRY_BYTES)) continue;
    addToSide(entries + bin * ENTRY_BYTES);
    offerSide(feature, true, false, bin + 1);
  }
  if (!anyMissing) return;
  startSide(0, 0);
  for (let bin = count; bin-- > 0; ) {
    if (!isOccupied(entries + bin * ENTRY_BYTES)) continue;
    addToSide(entries + bin * ENTRY_BYTES);
    offerSide(feature, false, true, bin);
  }
}

// @inline
export function countOccupied(entries: usize, count: usize): usize {
  const end = entries + count * ENTRY_BYTES;
  let occupied: usize = 0;
  // With one output there are no further planes to look at, and so no branch.
  if (outputs === 1)
    for (let at = entries; at < end; at += ENTRY_BYTES)
      occupied += usize(v128.any_true(v128.load(at)));
  else for (let at = entries; at < end; at += ENTRY_BYTES) occupied += usize(isOccupied(at));
  return occupied;
}

/** The index of the occupied entry that has so many others before it. */
// @inline
export function findOccupied(entries: usize, before: usize): usize {
  let at = entries;
  let left = before + 1;
  if (outputs === 1)
    for (; left > 0; at += ENTRY_BYTES) left -= usize(v128.any_true(v128.load(at)));
  else for (; left > 0; at += ENTRY_BYTES) left -= usize(isOccupied(at));
  return (at - entries) / ENTRY_BYTES - 1;
}

/** Draws one of the bins that the node occupies, and tries the cut above it, with missing values on either side. */
export function tryRandomCut(feature: usize, entries: usize, count: usize, codes: usize): void {
  const missing = entries + count * ENTRY_BYTES;
  const anyMissing = startFeature(contentsOf(missing));
  const occupied = countOccupied(entries, count);
  if (occupied + usize(anyMissing) < 2) return;
  const drawn = drawFor(feature, occupied - usize(!anyMissing));
  const last = occupied === count ? drawn : findOccupied(entries, drawn);
  const above = entries + (last + 1) * ENTRY_BYTES;
  startSide(entries, above);
  offerSide(feature, true, false, codeAt(codes, last) + 1);
  if (!anyMissing || drawn + 1 === occupied) return;
  addToSide(missing);
  offerSide(feature, true, true, codeAt(codes, last + 1 + findOccupied(above, 0)));
}
