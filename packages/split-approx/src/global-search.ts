import type { FinderContext, SplitSearch, TrainingRows } from "@gbt/core";
import { prepareMovableCuts } from "@gbt/split-hist/internal";
import type { ApproxSettings } from "./parameters.js";
import { TreeCuts } from "./tree-cuts.js";

/** hist's search, at cuts that are chosen again before each tree. */
export async function globalSearch(
  data: TrainingRows,
  settings: ApproxSettings,
  context: FinderContext,
): Promise<SplitSearch> {
  const movable = await prepareMovableCuts(data, settings, context);
  const { search } = movable;
  const cuts = new TreeCuts(movable, settings.maxBin, context.executor);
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
