// AssemblyScript. @gbt/split-core describes the sorted columns and this kernel's arguments.

import { tryRandomCutOfRun } from "../node_modules/@gbt/split-core/kernels/columns/run-draw";
import { scanRun, summariseRun } from "../node_modules/@gbt/split-core/kernels/columns/run-scan";
import { column, nextRun, openNode } from "../node_modules/@gbt/split-core/kernels/columns/runs";
import { word } from "../node_modules/@gbt/split-core/kernels/records";
import { extraTrees, loadRules } from "../node_modules/@gbt/split-core/kernels/scoring/best-split";
import {
  COLUMN_DISTINCT,
  COLUMN_HAS_MISSING,
} from "../node_modules/@gbt/split-core/src/columns/layout";

/** Tries a split between every two values, in XGBoost's order, which decides ties. */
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
      // This depends on the whole column, not on the node, and so complete columns default left.
      const ascending = word(column, COLUMN_HAS_MISSING) !== 0 && word(column, COLUMN_DISTINCT) > 1;
      if (ascending) scanRun(scratch, false);
      if (anyMissing || !ascending) scanRun(scratch, true);
    }
  }
}
