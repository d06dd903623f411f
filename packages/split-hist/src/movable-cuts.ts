// hist's search for a caller that chooses the cuts itself, and chooses them again between trees.
import type { FinderContext, SplitSearch, TrainingRows } from "@gbt/core";
import { SortedColumns } from "@gbt/split-core/internal";
import { type BinnedRows, binRows } from "./bins/binned-rows.js";
import { type Binning, binningOf, quantileBins } from "./cuts/cuts.js";
import { pagedSearch } from "./nodes/paged-rows.js";
import type { HistSettings } from "./parameters.js";
import { searchAtCuts, suitsPages } from "./sparse/search.js";

export interface MovableCuts {
  readonly search: SplitSearch;
  /** Where the caller sets the cuts of each feature that has more than `maxBin` values. */
  readonly columns: SortedColumns;
  /** Absent for very sparse data. Otherwise the caller also writes those features' codes here. */
  readonly pages?: BinnedRows;
  /** How many bins such a feature may have. */
  binsOf(feature: number): number;
  /** To be called once these features have new cuts and codes. */
  moved(features: readonly number[]): void;
}

export async function prepareMovableCuts(
  data: TrainingRows,
  settings: HistSettings,
  context: FinderContext,
): Promise<MovableCuts> {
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
  return {
    search: pages
      ? pagedSearch(pages, settings, context)
      : searchAtCuts(columns, settings, context),
    columns,
    pages,
    binsOf: (feature) => quantileBins(maxBin, columns.hasMissing(feature)),
    moved(features) {
      pages?.codesChanged();
      for (const feature of features) {
        // Bins left over stay empty, under the last cut, which is above every value.
        const cuts = pages?.features[feature].cuts;
        cuts?.fill(cuts[cuts.length - 1]).set(columns.cutsOf(feature));
      }
    },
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
