// AssemblyScript. The least search of sorted columns that this package's kernels can be made into.
import { scanRun, summariseRun } from "../../kernels/columns/run-scan";
import { nextRun, openNode } from "../../kernels/columns/runs";
import { word } from "../../kernels/records";
import { loadRules } from "../../kernels/scoring/best-split";

export function search(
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
      summariseRun(scratch);
      scanRun(scratch, false);
      scanRun(scratch, true);
    }
  }
}
