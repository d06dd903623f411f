// Scratch: [a histogram: a pair per bin, then one for missing values][a word per bin: where it starts]
// [what searchNumeric uses]

import {
  column,
  feature,
  keyAt,
  length,
  nextRun,
  nodeTotal,
  noteNeighbours,
  openNode,
  pairAt,
} from "../node_modules/@gbt/split-core/kernels/columns/runs";
import { getFloat, setWord, word } from "../node_modules/@gbt/split-core/kernels/records";
import {
  loadRules,
  result,
  totalHess,
} from "../node_modules/@gbt/split-core/kernels/scoring/best-split";
import { searchNumeric } from "../node_modules/@gbt/split-core/kernels/scoring/numeric";
import { COLUMN_HAS_MISSING } from "../node_modules/@gbt/split-core/src/columns/layout";
import {
  ENTRY_BYTES,
  RESULT_COUNT,
  RESULT_FEATURE,
} from "../node_modules/@gbt/split-core/src/scoring/layout";
import { closingWeight } from "./quota";

const STARTS: usize = 65536 * ENTRY_BYTES;
const CANDIDATES: usize = STARTS + 65536 * 4;

/** Bins each of a node's features by the node's own hessians, and searches that histogram. */
export function searchColumns(
  scratch: usize,
  rules: usize,
  table: usize,
  shard: usize,
  nodes: usize,
  count: i32,
  results: usize,
  stride: usize,
  maxBin: usize,
): void {
  loadRules(rules);
  for (let index = 0; index < count; index++) {
    openNode(table, word(nodes, index), shard, results + usize(index) * stride);
    while (nextRun(scratch)) {
      if (length === 0) continue;
      searchNumeric(scratch + CANDIDATES, feature, scratch, binRun(scratch, maxBin), 0);
      if (getFloat(result, RESULT_FEATURE) === f64(feature))
        noteNeighbours(word(scratch + STARTS, i32(getFloat(result, RESULT_COUNT))));
    }
  }
}

function hasMoreValuesThan(most: usize): bool {
  let distinct: usize = 1;
  for (let index: usize = 1; length > most && index < length && distinct <= most; index++)
    distinct += usize(keyAt(index) !== keyAt(index - 1));
  return distinct > most;
}

function presentWeight(): i64 {
  if (!word(column, COLUMN_HAS_MISSING)) return totalHess;
  let sum = i64x2.splat(0);
  for (let index: usize = 0; index < length; index++) sum = i64x2.add(sum, pairAt(index));
  return i64x2.extract_lane(sum, 1);
}

/** Returns the number of bins. Values that fit get one each. */
function binRun(histogram: usize, maxBin: usize): usize {
  const count = length;
  const manyValued = hasMoreValuesThan(maxBin);
  const total = manyValued ? presentWeight() : 0;
  let passed = i64x2.splat(0);
  let bins: usize = 0;
  for (let index: usize = 0; index < count; bins++) {
    const before = passed;
    const closing = manyValued
      ? closingWeight(i64x2.extract_lane(passed, 1), total, maxBin - bins)
      : i64.MIN_VALUE;
    setWord(histogram + STARTS, i32(bins), index);
    do passed = i64x2.add(passed, pairAt(index++));
    while (
      index < count &&
      (i64x2.extract_lane(passed, 1) < closing || keyAt(index) === keyAt(index - 1))
    );
    v128.store(histogram + bins * ENTRY_BYTES, i64x2.sub(passed, before));
  }
  setWord(histogram + STARTS, i32(bins), count);
  v128.store(histogram + bins * ENTRY_BYTES, i64x2.sub(nodeTotal(), passed));
  return bins;
}
