import { type Given, type SplitFinder, settingsOf } from "@gbt/core";
import type { GrowsWholeTrees } from "@gbt/core/internal";
import { SCAN_OPTIONS } from "@gbt/split-core/internal";
import { binRows } from "./binned-rows.js";
import { budgetOf } from "./budget.js";
import { chooseCuts } from "./cuts.js";
import { pagedSearch } from "./paged-rows.js";
import { histParameters } from "./parameters.js";
import { sparseSearch, suitsPages } from "./sparse.js";
import { suitsWholeTrees } from "./whole-trees/estimates.js";
import { wholeTreeGrower } from "./whole-trees/grower.js";

export type HistOptions = Given<typeof histParameters>;

/** XGBoost's `hist`: bins each feature once, then finds splits in histograms of the gradients. */
export function hist(options: HistOptions = {}): SplitFinder {
  const settings = settingsOf(histParameters, options);
  const { maxBin, maxCatToOnehot, maxCatThreshold } = settings;
  const wholeTrees: GrowsWholeTrees["wholeTrees"] = (data, context, rules, outputs) =>
    suitsWholeTrees(data, context, rules, settings)
      ? wholeTreeGrower(data, context, rules, outputs, settings)
      : undefined;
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
    prepare: Object.assign(prepare, { wholeTrees }),
  };
}
