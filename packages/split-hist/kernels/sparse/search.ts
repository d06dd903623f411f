// hist on sorted columns, for sparse data. @gbt/split-core describes them.

import {
  columnOf,
  keyOf,
  nextWord,
  rowOf,
} from "../../node_modules/@gbt/split-core/kernels/columns/items";
import { tryRandomCutOfRun } from "../../node_modules/@gbt/split-core/kernels/columns/run-draw";
import { scanRun, summariseRun } from "../../node_modules/@gbt/split-core/kernels/columns/run-scan";
import { nextRun, openNode } from "../../node_modules/@gbt/split-core/kernels/columns/runs";
import { sortKey, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  extraTrees,
  loadRules,
} from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import { ITEM_BYTES } from "../../node_modules/@gbt/split-core/kernels/sort";
import {
  COLUMN_DISTINCT,
  COLUMN_FIRST_KEY,
  COLUMN_ITEMS,
  COLUMN_ZERO_KEY,
  TABLE_VALUES,
} from "../../node_modules/@gbt/split-core/src/columns/layout";
import { cutsOfValues } from "../cuts/quantiles";

/** Tries the cuts in the order of a histogram's scan, and so finds the same splits. */
export function searchColumns(
  scratch: usize,
  rules: usize,
  table: usize,
  shard: usize,
  nodes: usize,
  count: i32,
  results: usize,
  stride: usize,
): void {
  loadRules(rules);
  for (let index = 0; index < count; index++) {
    openNode(table, word(nodes, index), shard, results + usize(index) * stride);
    while (nextRun(scratch)) {
      if (extraTrees) {
        tryRandomCutOfRun();
        continue;
      }
      const anyMissing = summariseRun(scratch);
      scanRun(scratch, false);
      if (anyMissing) scanRun(scratch, true);
    }
  }
}

/**
 * What `quantileCuts` makes of the same sample. `weights` holds a float32 for every row, 0 for
 * those outside the sample, whose size and total weight follow. `work` has room for two items a
 * sampled row.
 */
export function sparseQuantileCuts(
  _scratch: usize,
  table: usize,
  feature: usize,
  weights: usize,
  sampled: usize,
  sampleWeight: f64,
  bins: usize,
  work: usize,
  out: usize,
): void {
  const column = columnOf(table, feature);
  const first = word(column, COLUMN_ITEMS);
  const end = nextWord(column, COLUMN_ITEMS);
  let absent = sampled;
  let absentWeight = sampleWeight;
  for (let item = first; item < end; item += ITEM_BYTES) {
    const weight = load<f32>(weights + (rowOf(item) << 2));
    absent -= usize(weight > 0);
    absentWeight -= weight;
  }

  const totals = work + sampled * ITEM_BYTES;
  const firstKey = word(column, COLUMN_FIRST_KEY);
  let distinct: usize = 0;
  for (let key = firstKey, item = first; key < firstKey + word(column, COLUMN_DISTINCT); key++) {
    const zeros = key === word(column, COLUMN_ZERO_KEY) && absent > 0;
    let total: f64 = zeros ? max(0, absentWeight) : 0;
    for (; item < end && keyOf(item) === key; item += ITEM_BYTES)
      total += load<f32>(weights + (rowOf(item) << 2));
    if (total === 0 && !zeros) continue;
    store<u32>(
      work + distinct * ITEM_BYTES,
      sortKey(load<f32>(word(table, TABLE_VALUES) + (key << 2))),
    );
    store<f64>(totals + (distinct++ << 3), total);
  }
  cutsOfValues(work, totals, distinct, bins, out);
}
