import { type Given, type SplitFinder, settingsOf } from "@gbt/core";
import { categoryParameters } from "@gbt/split-core";
import { ColumnSearch, midpoint, SCAN_OPTIONS, SortedColumns } from "@gbt/split-core/internal";
import * as kernels from "./generated/kernels.js";

/** The options of `exact`. */
export type ExactOptions = Given<typeof categoryParameters>;

const METHOD = { kernel: kernels.searchColumns, threshold: midpoint };

/** XGBoost's `exact`: sorts each feature once, then tries a split between every two of a node's values. */
export const exact: {
  (options?: ExactOptions): SplitFinder;
  /** The declarations of its options. */
  readonly parameters: typeof categoryParameters;
} = /* @__PURE__ */ Object.assign(createExact, { parameters: categoryParameters });

function createExact(options: ExactOptions = {}): SplitFinder {
  const settings = settingsOf(categoryParameters, options);
  return {
    name: "exact",
    parameters: settings,
    supports: { ...SCAN_OPTIONS, sparse: true },
    prunesAfterGrowth: true,
    async prepare(data, context) {
      const columns = await SortedColumns.of(data, context.executor);
      return new ColumnSearch(columns, METHOD, settings, context);
    },
  };
}
