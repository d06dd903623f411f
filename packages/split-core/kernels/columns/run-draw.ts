// `tryRandomCut` for a run of sorted values. Those that no cut parts stand for one bin.
import { offer, startFeature } from "../scoring/best-split";
import { drawFor } from "../scoring/side";
import { maySplit } from "./run-scan";
import { feature, length, nodeTotal, noteNeighbours, pairAt } from "./runs";

/** The bin that was found last: where it starts and ends, and the sums up to its end. */
let start: usize = 0;
let end: usize = 0;
let passed = i64x2.splat(0);

function rewind(): void {
  end = 0;
  passed = i64x2.splat(0);
}

/** Moves to the next bin that holds drawn rows, if there is one. */
function nextOccupied(): bool {
  while (end < length) {
    start = end;
    let sums = pairAt(end++);
    while (end < length && !maySplit(end - 1, end)) sums = i64x2.add(sums, pairAt(end++));
    passed = i64x2.add(passed, sums);
    if (v128.any_true(sums)) return true;
  }
  return false;
}

function offerLeft(left: v128, missingLeft: bool, count: usize): void {
  if (offer(feature, i64x2.extract_lane(left, 0), i64x2.extract_lane(left, 1), missingLeft, count))
    noteNeighbours(count);
}

export function tryRandomCutOfRun(): void {
  let occupied: usize = 0;
  for (rewind(); nextOccupied(); ) occupied++;
  const missing = i64x2.sub(nodeTotal(), passed);
  const anyMissing = startFeature(missing);
  if (occupied + usize(anyMissing) < 2) return;
  rewind();
  for (let left = drawFor(feature, occupied - usize(!anyMissing)) + 1; left > 0; left--)
    nextOccupied();
  const below = passed;
  offerLeft(below, false, end);
  if (anyMissing && nextOccupied()) offerLeft(i64x2.add(below, missing), true, start);
}
