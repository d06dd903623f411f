import type {
  FinderContext,
  GradientSum,
  GrownNodes,
  GrowthRules,
  NodeQuery,
  Split,
  SplitSearch,
  TreeGrower,
  TreeRequest,
} from "@gbt/core";
import { FeatureSampler } from "../sampling/feature-sampler.js";
import { GrowingTree } from "./growing-tree.js";
import type { LeafFitter } from "./leaf-fitter.js";

interface Candidate {
  readonly node: number;
  readonly split: Split;
}

type NodeSearch = Pick<SplitSearch, "findSplits" | "applySplits">;

/** Grows one tree. `start` puts the rows in its root, as `startTree` does. */
export type TreeGrowth = (
  search: NodeSearch,
  request: Omit<TreeRequest, "gradients" | "output">,
  start: (features: readonly number[], root: NodeQuery) => Promise<GradientSum>,
) => Promise<GrowingTree>;

export function treeGrowth(
  features: number,
  rules: GrowthRules,
  context: FinderContext,
  prunesAfterGrowth: boolean,
): TreeGrowth {
  const all = Array.from({ length: features }, (_, feature) => feature);
  // A root's query does not depend on its sums.
  const empty = new GrowingTree({ grad: 0, hess: 0 }, 1, context);
  return async (search, request, start) => {
    const sampler = new FeatureSampler(all, rules, request);
    const [root] = queriesFor([0], empty, sampler, rules.maxDepth);
    const tree = new GrowingTree(await start(sampler.tree, root), request.eta, context);
    await grow(tree, root, search, sampler, rules, prunesAfterGrowth);
    return tree;
  };
}

/** Asks a search for each node's split. Up to `most` trees grow at once, if it can give each a search. */
export function nodeByNode(
  first: SplitSearch,
  most: number,
  growth: TreeGrowth,
  finish: LeafFitter["finish"],
  { executor }: FinderContext,
): TreeGrower {
  const searches = [first];
  while (searches.length < most) {
    const search = first.another?.();
    if (!search) break;
    searches.push(search);
  }
  async function growOne(request: TreeRequest, index: number): Promise<GrownNodes> {
    const search = searches[index];
    const tree = await growth(search, request, (features, root) =>
      search.startTree(request.gradients, features, root),
    );
    await finish(tree, search, request);
    await executor.yieldIfDue();
    return tree.finish();
  }
  return {
    batchSize: searches.length,
    grow: (requests) => Promise.all(requests.map(growOne)),
    close: async () => first.close?.(),
  };
}

function queriesFor(
  nodes: readonly number[],
  tree: GrowingTree,
  sampler: FeatureSampler,
  maxDepth: number,
): NodeQuery[] {
  return nodes
    .filter((node) => tree.depthOf(node) < maxDepth)
    .map((node) => {
      const last = tree.depthOf(node) + 1 === maxDepth;
      const { bounds, outputBounds } = tree.boundsOf(node);
      return sampler.queryFor({ node, bounds, outputBounds, last }, tree);
    });
}

/**
 * The one growing loop, for every finder and both policies. Depthwise splits all waiting nodes in
 * id order; lossguide splits the one with the highest gain, then the lowest id.
 */
async function grow(
  tree: GrowingTree,
  root: NodeQuery,
  search: NodeSearch,
  sampler: FeatureSampler,
  { maxDepth, maxLeaves, gamma, leafWise }: GrowthRules,
  prunesAfterGrowth: boolean,
): Promise<void> {
  /** For lossguide, in order of preference, best last. */
  const waiting: Candidate[] = [];

  for (let queries = [root]; tree.leafCount < maxLeaves; ) {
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
    const fresh: number[] = [];
    for (const { left, right } of expansions) fresh.push(left, right);
    queries = queriesFor(fresh, tree, sampler, maxDepth);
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
