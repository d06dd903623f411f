import type { FinderContext, Split, SplitSearch } from "@gbt/core";
import type { GrowthRules, TreeGrower } from "@gbt/core/internal";
import { FeatureSampler } from "./feature-sampler.js";
import { GrowingTree } from "./growing-tree.js";
import type { LeafFitter } from "./leaf-fitter.js";

interface Candidate {
  readonly node: number;
  readonly split: Split;
}

/** Grows trees one at a time, asking a search for each node's split. */
export function nodeByNode(
  search: SplitSearch,
  features: number,
  rules: GrowthRules,
  context: FinderContext,
  finish: LeafFitter["finish"],
  prunesAfterGrowth: boolean,
): TreeGrower {
  const all = Array.from({ length: features }, (_, feature) => feature);
  return {
    batchSize: 1,
    async grow([request]) {
      const sampler = new FeatureSampler(all, rules, request);
      const root = await search.startTree(request.gradients, sampler.tree);
      const tree = new GrowingTree(root, request.eta, context);
      await grow(tree, search, sampler, rules, prunesAfterGrowth);
      await finish(tree, search, request);
      await context.executor.breathe();
      return [tree.finish()];
    },
    close: async () => search.close?.(),
  };
}

/**
 * The one growing loop, for every finder and both policies. Depthwise splits all waiting nodes in
 * id order; lossguide splits the one with the highest gain, then the lowest id.
 */
async function grow(
  tree: GrowingTree,
  search: SplitSearch,
  sampler: FeatureSampler,
  { maxDepth, maxLeaves, gamma, leafWise }: GrowthRules,
  prunesAfterGrowth: boolean,
): Promise<void> {
  /** For lossguide, in order of preference, best last. */
  const waiting: Candidate[] = [];

  for (let fresh = [0]; tree.leafCount < maxLeaves; ) {
    const queries = fresh
      .filter((node) => tree.depthOf(node) < maxDepth)
      .map((node) => {
        const last = tree.depthOf(node) + 1 === maxDepth;
        return sampler.queryFor({ node, ...tree.boundsOf(node), last }, tree);
      });
    const splits = queries.length > 0 ? await search.findSplits(queries) : [];
    splits.forEach((split, i) => {
      if (!split || (split.gain < gamma && !prunesAfterGrowth)) return;
      const candidate = { node: queries[i].node, split };
      if (leafWise) waiting.splice(placeByGain(waiting, split.gain), 0, candidate);
      else waiting.push(candidate);
    });
    if (waiting.length === 0) break;

    const chosen = leafWise ? waiting.splice(-1) : waiting.splice(0, maxLeaves - tree.leafCount);
    const expansions = chosen.map(({ node, split }) => tree.split(node, split));
    await search.applySplits(expansions);
    fresh = [];
    for (const { left, right } of expansions) fresh.push(left, right);
  }
  if (prunesAfterGrowth) tree.prune(gamma);
}

/** Before any of equal gain: those have lower ids, and so are taken first. */
function placeByGain(waiting: readonly Candidate[], gain: number): number {
  let low = 0;
  for (let high = waiting.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (waiting[middle].split.gain < gain) low = middle + 1;
    else high = middle;
  }
  return low;
}
