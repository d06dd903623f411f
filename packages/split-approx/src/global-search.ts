import type { FinderContext, SplitSearch, TrainingRows } from "@gbt/core";
import { SortedColumns } from "@gbt/split-core/internal";
import {
  type Binning,
  binningOf,
  binRows,
  pagedSearch,
  quantileBins,
  searchAtCuts,
  suitsPages,
} from "@gbt/split-hist/internal";
import type { ApproxSettings } from "./parameters.js";
import { TreeCuts } from "./tree-cuts.js";

/** hist's search, at cuts that are chosen again before each tree. */
export async function globalSearch(
  data: TrainingRows,
  settings: ApproxSettings,
  context: FinderContext,
): Promise<SplitSearch> {
  const { executor } = context;
  const { maxBin } = settings;
  const paged = suitsPages(data, context);
  // In pages every present value has a code to rewrite, so zeros need items too.
  const spelledOut = paged && data.sparse?.absent === "zero";
  const columns = await SortedColumns.of(
    spelledOut ? { ...data, sparse: undefined } : data,
    executor,
  );
  const pages = paged
    ? await binRows(data, firstBinnings(data, columns, maxBin), executor)
    : undefined;
  const cuts = new TreeCuts(columns, pages, maxBin, executor);
  const search = pages
    ? pagedSearch(pages, settings, context)
    : searchAtCuts(columns, settings, context);
  return {
    async startTree(gradients, features) {
      await cuts.choose(gradients, features);
      return search.startTree(gradients, features);
    },
    findSplits: (nodes) => search.findSplits(nodes),
    applySplits: (expansions) => search.applySplits(expansions),
    finishTree: (...leaves) => search.finishTree(...leaves),
  };
}

/** Final for features whose values fit. For the others, these only reserve the bins. */
function firstBinnings(
  { features }: TrainingRows,
  columns: SortedColumns,
  maxBin: number,
): Binning[] {
  return features.map(({ levels }, feature) => {
    const values = columns.valuesOf(feature);
    const hasMissing = columns.hasMissing(feature);
    if (levels !== undefined) return { bins: levels, hasMissing };
    if (values.length === 0) return { bins: 0, hasMissing, cuts: new Float32Array(0) };
    const bins = values.length > maxBin ? quantileBins(maxBin, hasMissing) : values.length;
    return binningOf(values.subarray(1, bins), values[values.length - 1], hasMissing);
  });
}
