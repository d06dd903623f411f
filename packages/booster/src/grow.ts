import type { Split, SplitSearch } from "@gbt/core";
import type { GrowingTree } from "./growing-tree.js";
import type { BoosterSettings } from "./parameters.js";

interface Candidate {
  readonly node: number;
  readonly split: Split;
}

/**
 * The one growing loop, for every finder and both policies. Depthwise splits all waiting nodes in
 * id order; lossguide splits the one with the highest gain, then the lowest id.
 */
export async function grow(
  tree: GrowingTree,
  search: SplitSearch,
  featuresOf: (node: number) => readonly number[],
  settings: BoosterSettings,
  prunesAfterGrowth: boolean,
): Promise<void> {
  const maxDepth = settings.maxDepth || Infinity;
  const maxLeaves = settings.maxLeaves || Infinity;
  const gamma = Math.fround(settings.gamma);
  const depthwise = settings.growPolicy === "depthwise";
  /** For lossguide, in order of preference, best last. */
  const waiting: Candidate[] = [];

  for (let fresh = [0]; tree.leafCount < maxLeaves; ) {
    const queries = fresh
      .filter((node) => tree.depthOf(node) < maxDepth)
      .map((node) => ({
        node,
        features: featuresOf(node),
        bounds: tree.boundsOf(node),
        last: tree.depthOf(node) + 1 === maxDepth,
      }));
    const splits = queries.length > 0 ? await search.findSplits(queries) : [];
    splits.forEach((split, i) => {
      if (!split || (split.gain < gamma && !prunesAfterGrowth)) return;
      const candidate = { node: queries[i].node, split };
      if (depthwise) waiting.push(candidate);
      else waiting.splice(placeByGain(waiting, split.gain), 0, candidate);
    });
    if (waiting.length === 0) break;

    const chosen = depthwise ? waiting.splice(0, maxLeaves - tree.leafCount) : waiting.splice(-1);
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
