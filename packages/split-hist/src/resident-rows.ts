import type { FinderContext } from "@gbt/core";
import type { BinnedRows } from "./binned-rows.js";
import { HistogramBuilder } from "./histogram-builder.js";
import type { HistogramPool } from "./histogram-pool.js";
import type { HistSettings } from "./parameters.js";
import { RowPartition } from "./row-partition.js";
import type { RowPasses } from "./row-passes.js";
import { HistSearch } from "./search.js";

/** hist's search over bins that are all in the arena. */
export function residentSearch(
  data: BinnedRows,
  settings: HistSettings,
  context: FinderContext,
): HistSearch {
  return new HistSearch(data, (pool) => residentRows(data, pool, context), settings, context);
}

function residentRows(data: BinnedRows, pool: HistogramPool, context: FinderContext): RowPasses {
  const rows = new RowPartition(data, context.executor);
  const builder = new HistogramBuilder(data, pool, context.executor);
  return {
    startTree(gradients, features) {
      builder.startTree(gradients, features);
      return rows.reset();
    },
    split: (nodes, how) => rows.split(nodes, how),
    async count(nodes) {
      await rows.settle();
      return nodes.map((node) => rows.count(node));
    },
    async build(nodes) {
      await rows.settle();
      await builder.build(
        nodes.map(({ node, histogram }) => ({
          ranges: rows.address(node),
          rows: rows.count(node),
          histogram,
        })),
      );
    },
    addLeaves: (...leaves) => rows.addLeaves(...leaves),
  };
}
