import { type Given, type SplitFinder, settingsOf } from "@gbt/core";
import { SCAN_OPTIONS } from "@gbt/split-core/internal";
import { binRows } from "./bins/binned-rows.js";
import { chooseCuts } from "./cuts/cuts.js";
import { budgetOf } from "./nodes/budget.js";
import { pagedSearch } from "./nodes/paged-rows.js";
import { histParameters } from "./parameters.js";
import { sparseSearch, suitsPages } from "./sparse/search.js";
import { growsWholeTrees } from "./whole-trees/grower.js";

/** The options of `hist`. */
export type HistOptions = Given<typeof histParameters>;

/** XGBoost's `hist`: bins each feature once, then finds splits in histograms of the gradients. */
export const hist: {
  (options?: HistOptions): SplitFinder;
  /** The declarations of its options. */
  readonly parameters: typeof histParameters;
} = /* @__PURE__ */ Object.assign(createHist, { parameters: histParameters });

function createHist(options: HistOptions = {}): SplitFinder {
  const settings = settingsOf(histParameters, options);
  const { maxBin, maxCatToOnehot, maxCatThreshold } = settings;
  const prepare: SplitFinder["prepare"] = async (data, context) => {
    if (!suitsPages(data, context)) return sparseSearch(data, settings, context);
    const binnings = await chooseCuts(data, maxBin, context);
    const { histogramMemory, overflow } = await budgetOf(binnings, settings, context);
    const bins = await binRows(data, binnings, context.executor, overflow);
    return pagedSearch(bins, { ...settings, histogramMemory }, context);
  };
  return {
    name: "hist",
    parameters: { maxBin, maxCatToOnehot, maxCatThreshold },
    supports: {
      ...SCAN_OPTIONS,
      sparse: true,
      severalOutputs: true,
      distributed: true,
      memoryLimit: true,
    },
    prepare: Object.assign(prepare, growsWholeTrees(settings)),
  };
}
