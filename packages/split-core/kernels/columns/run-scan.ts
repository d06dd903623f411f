// Tries the splits of a numeric run. One pass gathers its rows' pairs and bounds the running sum
// over each block of values; most blocks are then ruled out without being read again.
//
// Scratch holds a summary per block: [the sum before it][low bounds][high bounds], a vector each.
import { COLUMN_CUTS } from "../../src/columns/layout";
import { recordAt, word } from "../records";
import { offer, raiseBarTo, startFeature, totalGrad, totalHess } from "../scoring/best-split";
import { mayReachBar, reaches } from "../scoring/bound";
import { ITEM_BYTES } from "../sort";
import { rowOf } from "./items";
import {
  column,
  feature,
  itemAt,
  keyAt,
  length,
  nodeTotal,
  noteNeighbours,
  pairAt,
  pairs,
  valueAt,
  zeroAt,
} from "./runs";

const MIN_BLOCK: usize = 16;
const MAX_BLOCKS: usize = 32768;
const SUMMARY_BYTES: usize = 48;
/** The start of every so many blocks is scored ahead, so that the scan need not climb to the peak. */
const PREVIEW_BLOCKS: usize = 16;

let blockLength: usize = 0;
let blocks: usize = 0;
let missing = i64x2.splat(0);

/** Readies the current run for `scanRun`. Returns whether missing values add to the node's sums. */
export function summariseRun(scratch: usize): bool {
  const size = max(MIN_BLOCK, length / MAX_BLOCKS + 1);
  const all = pairs;
  let sum = i64x2.splat(0);
  let count: usize = 0;
  for (let first: usize = 0; first < length; first += size) {
    const end = min(length, first + size);
    const summary = scratch + count++ * SUMMARY_BYTES;
    let low = sum;
    let high = sum;
    v128.store(summary, sum);
    if (zeroAt - first < size) {
      for (let index = first; index < end; index++) {
        sum = i64x2.add(sum, pairAt(index));
        low = i32x4.min_s(low, sum);
        high = i32x4.max_s(high, sum);
      }
    } else {
      for (let item = itemAt(first), last = itemAt(end - 1); item <= last; item += ITEM_BYTES) {
        sum = i64x2.add(sum, v128.load(all + (rowOf(item) << 4)));
        low = i32x4.min_s(low, sum);
        high = i32x4.max_s(high, sum);
      }
    }
    v128.store(summary, low, 16);
    v128.store(summary, high, 32);
  }
  blockLength = size;
  blocks = count;
  missing = i64x2.sub(nodeTotal(), sum);
  return startFeature(missing);
}

/** Ascending with missing values on the right, or descending with them on the left. */
export function scanRun(scratch: usize, descending: bool): void {
  const extra = descending ? missing : i64x2.splat(0);
  // The low halves may carry one.
  const extraHigh = i32x4.add(extra, i32x4.splat(1));
  if (blocks > PREVIEW_BLOCKS) preview(scratch, extra);
  for (let passed: usize = 0; passed < blocks; passed++) {
    const block = descending ? blocks - 1 - passed : passed;
    const summary = scratch + block * SUMMARY_BYTES;
    const low = i32x4.add(v128.load(summary, 16), extra);
    if (mayReachBar(low, i32x4.add(v128.load(summary, 32), extraHigh)))
      tryBlock(block * blockLength, i64x2.add(v128.load(summary), extra), descending);
  }
}

function preview(scratch: usize, extra: v128): void {
  for (let block = PREVIEW_BLOCKS; block < blocks; block += PREVIEW_BLOCKS) {
    const left = i64x2.add(v128.load(scratch + block * SUMMARY_BYTES), extra);
    if (mayWin(left) && maySplit(block * blockLength - 1, block * blockLength))
      raiseBarTo(feature, i64x2.extract_lane(left, 0), i64x2.extract_lane(left, 1));
  }
}

/** Offers the split after each of a block's values or, descending, before each. */
function tryBlock(first: usize, before: v128, descending: bool): void {
  const end = min(length, first + blockLength);
  if (first > 0 && end < length && !maySplit(first - 1, end)) return;
  let left = before;
  if (descending) {
    for (let index = first; index < end; index++) left = i64x2.add(left, pairAt(index));
    for (let count = end; count > first; ) {
      left = i64x2.sub(left, pairAt(--count));
      if (mayWin(left)) trySplit(count, left, true);
    }
  } else {
    for (let count = first; count < end; ) {
      left = i64x2.add(left, pairAt(count++));
      if (mayWin(left)) trySplit(count, left, false);
    }
  }
}

// @inline
function mayWin(left: v128): bool {
  const grad = i64x2.extract_lane(left, 0);
  const hess = i64x2.extract_lane(left, 1);
  return reaches(f64(grad), f64(hess), f64(totalGrad - grad), f64(totalHess - hess));
}

function trySplit(count: usize, left: v128, missingLeft: bool): void {
  if (count > 0 && count < length && !maySplit(count - 1, count)) return;
  if (offer(feature, i64x2.extract_lane(left, 0), i64x2.extract_lane(left, 1), missingLeft, count))
    noteNeighbours(count);
}

/** Whether a split is allowed anywhere between two of the run's values. */
export function maySplit(lower: usize, upper: usize): bool {
  if (keyAt(lower) === keyAt(upper)) return false;
  const cuts = word(column, COLUMN_CUTS);
  if (!cuts) return true;
  const count = word(cuts, 0);
  const value = valueAt(lower);
  let passed: usize = 0;
  for (let end = count; passed < end; ) {
    const middle = (passed + end) >> 1;
    if (load<f32>(recordAt(cuts, middle + 1, 1)) <= value) passed = middle + 1;
    else end = middle;
  }
  return passed < count && load<f32>(recordAt(cuts, passed + 1, 1)) <= valueAt(upper);
}
