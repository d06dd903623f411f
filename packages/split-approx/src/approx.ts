import {
  canonicalOptions,
  GbtError,
  type Given,
  resolveParameters,
  type SplitFinder,
} from "@gbt/core";
import { ColumnSearch, midpoint, SCAN_OPTIONS, SortedColumns } from "@gbt/split-core/internal";
import * as kernels from "./generated/kernels.js";
import { globalSearch } from "./global-search.js";
import { approxParameters } from "./parameters.js";

/** The options of `approx`. */
export type ApproxOptions = Given<typeof approxParameters>;

/**
 * XGBoost's `approx`: tries only quantiles of each feature, weighted by the rows' hessians.
 * Every possible split has a candidate within 1 / (maxBin − 1) of the weight of the present values.
 */
export const approx: {
  (options?: ApproxOptions): SplitFinder;
  /** The declarations of its options. */
  readonly parameters: typeof approxParameters;
} = /* @__PURE__ */ Object.assign(createApprox, { parameters: approxParameters });

function createApprox(options: ApproxOptions = {}): SplitFinder {
  const named = canonicalOptions(options, approxParameters);
  const settings = resolveParameters(approxParameters, named);
  const { histogramMemory: _, ...parameters } = settings;
  if (settings.proposal === "local" && named.histogramMemory !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      'histogramMemory has no use with proposal "local", which keeps no histograms. Leave it out.',
    );
  }
  return {
    name: "approx",
    parameters,
    supports: { ...SCAN_OPTIONS, sparse: true },
    async prepare(data, context) {
      if (settings.proposal === "global") return globalSearch(data, settings, context);
      const { searchColumns } = kernels;
      return new ColumnSearch(
        await SortedColumns.of(data, context.executor),
        {
          kernel: {
            ...searchColumns,
            argumentsOf: (task) => searchColumns.argumentsOf({ ...task, maxBin: settings.maxBin }),
          },
          threshold: midpoint,
        },
        settings,
        context,
      );
    },
  };
}
