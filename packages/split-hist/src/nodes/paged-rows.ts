import type { FinderContext } from "@gbt/core";
import type { BinnedRows } from "../bins/binned-rows.js";
import type { HistSettings } from "../parameters.js";
import { HistogramBuilder } from "./histogram-builder.js";
import type { HistogramPool } from "./histogram-pool.js";
import { RowPartition } from "./row-partition.js";
import type { RowPasses } from "./row-passes.js";
import { HistSearch } from "./search.js";

/** hist's search over pages of bins, with the kernels doing the work on rows. */
export function pagedSearch(
  data: BinnedRows,
  settings: HistSettings,
  context: FinderContext,
): HistSearch {
  return new HistSearch(data, (pool) => pagedRows(data, pool, context), settings, context);
}

function pagedRows(data: BinnedRows, pool: HistogramPool, context: FinderContext): RowPasses {
  const rows = new RowPartition(data, context.executor);
  const builder = new HistogramBuilder(data, pool, context);
  async function count(nodes: readonly number[]): Promise<number[]> {
    await rows.applyWaiting();
    return nodes.map((node) => rows.count(node));
  }
  return {
    startTree(gradients, features) {
      builder.startTree(gradients, features);
      return rows.reset(gradients);
    },
    split: (nodes, how) => rows.split(nodes, how),
    // Counting would cost pages on disk a pass of its own, and several processes an exchange.
    count: data.store.allResident && context.collective.size === 1 ? count : undefined,
    build: (nodes, search) =>
      rows.applyWaiting((pages) => {
        const builds = nodes.map(({ node, histogram }) => {
          return { ranges: rows.address(node), rows: rows.count(node, pages), histogram };
        });
        return builder.build(builds, pages, data.store.allResident ? search : undefined);
      }),
    close: () => data.store.close(),
    addLeaves: (...leaves) => rows.addLeaves(...leaves),
  };
}
