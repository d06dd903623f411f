import type { Arena, Executor, TaskOf, TrainingRows } from "@gbt/core";
import { COST } from "../costs.js";
import { stageBatches } from "../cuts/batches.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "../layout.js";
import type { BinLayout } from "./bin-layout.js";

const VALUES_PER_TASK = 1 << 15;

export interface PageSink {
  /** The address at which a page is to be filled. */
  addressOf(page: number): number;
  /** Called in order, once a page is complete and before the next is begun. */
  filled?(page: number): void | Promise<void>;
}

/** The second pass over the data: turns every value into its code. */
export function fillPages(
  data: TrainingRows,
  { features, featureRecords, pageRows }: BinLayout,
  executor: Executor,
  sink: PageSink,
): Promise<void> {
  const { arena } = executor;
  const columns = features.length;
  const taskRows =
    Math.ceil(VALUES_PER_TASK / columns / layout.PAGE_ROW_MULTIPLE) * layout.PAGE_ROW_MULTIPLE;
  return arena.temporarily(async () => {
    for (const { cuts, record } of features) {
      if (!cuts) continue;
      const { levels, tree } = cutTree(cuts, arena);
      const words = new Uint32Array(tree.buffer, record, layout.FEATURE_WORDS);
      words[layout.FEATURE_CUT_TREE] = tree.byteOffset;
      words[layout.FEATURE_CUT_LEVELS] = levels;
    }
    for await (const { values, firstRow, rows } of stageBatches(data, arena)) {
      for (let row = 0; row < rows; ) {
        const page = Math.floor((firstRow + row) / pageRows);
        const pageStart = page * pageRows - firstRow;
        const end = Math.min(rows, pageStart + pageRows);
        const cost = (end - row) * columns * COST.binValue;
        const tasks: TaskOf<typeof kernels.binRows>[] = [];
        for (let count = 0; row < end; row += count) {
          count = Math.min(taskRows, end - row);
          const cell = sink.addressOf(page) + (row - pageStart) * layout.CELL_BYTES;
          tasks.push({
            values: values.byteOffset + 4 * row * columns,
            rows: count,
            columns,
            features: featureRecords,
            cells: cell,
          });
        }
        await executor.run(kernels.binRows, tasks, cost);
        if (end === pageStart + pageRows || firstRow + end === data.rows) await sink.filled?.(page);
      }
    }
  });
}

/** Its levels lie one after another, from the top. Each holds the last cut of every run of the next. */
function cutTree(cuts: Float32Array, arena: Arena): { levels: number; tree: Float32Array } {
  const widths = [layout.FAN_OUT];
  while (widths[0] < cuts.length) widths.unshift(widths[0] * layout.FAN_OUT);
  const length = widths.reduce((sum, width) => sum + width);
  const tree = arena.allocate(Float32Array, length).fill(Infinity);
  const bottom = length - widths[0];
  // The last cut is above every value, so the search leaves it out.
  tree.set(cuts.subarray(0, -1), bottom);
  for (let at = bottom - 1; at >= 0; at--) tree[at] = tree[(at + 2) * layout.FAN_OUT - 1];
  return { levels: widths.length, tree };
}
