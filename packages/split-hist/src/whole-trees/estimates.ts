// What growing whole trees is likely to cost. None of this can change a tree.
import type { FinderContext, TrainingRows } from "@gbt/core";
import type { GrowthRules } from "@gbt/core/internal";
import type { Binning } from "../cuts.js";
import type { HistSettings } from "../parameters.js";
import { suitsPages } from "../sparse.js";

/** Beyond these, a node's rows lie too far apart for the cache, and passes over whole levels are faster. */
export const WHOLE_TREES = {
  mostRows: (globalThis as any).MR ?? 1 << 20,
  mostCells: 1 << 28,
  cachedBytes: (globalThis as any).LS ?? 1 << 21,
};
/** Every node that a tree might have needs its records beforehand. */
const MOST_LEAVES = 1 << 14;
const MOST_LISTED_CODES = 1 << 22;
/** For all features, and for all groups of features that may interact. */
const MOST_BINS = 1 << 20;
const MOST_MASK_WORDS = 1 << 22;

const PAIR_BYTES = 8;

/** Rough nanoseconds. */
const COST = {
  update: 0.55,
  spread: 1.5,
  widen: 1,
  divide: 0.45,
  bin: 1.7,
  category: 5,
  feature: 40,
};
/** The smaller child's usual share of a node's rows. */
const SMALLER_SHARE = 0.3;

/** The sizes of a usual tree. */
export interface TreeShape {
  readonly rows: number;
  /** Whether the table outgrows the cache, so that small nodes should gather their rows. */
  readonly gathers: boolean;
  /** The most that it can have. */
  readonly leaves: number;
  readonly levels: number;
  /** Rows are summed so many times in all, for so many nodes. */
  readonly summedRows: number;
  readonly summedNodes: number;
}

export function shapeOf(
  { rows, features }: TrainingRows,
  { maxDepth, maxLeaves }: GrowthRules,
): TreeShape {
  const leaves = Math.min(rows, maxLeaves, 2 ** maxDepth);
  const levels = Math.max(1, Math.log2(leaves));
  const summedRows = rows * (1 + SMALLER_SHARE * (levels - 1));
  const gathers = rows * (features.length + PAIR_BYTES) > WHOLE_TREES.cachedBytes;
  return { rows, gathers, leaves, levels, summedRows, summedNodes: Math.max(1, leaves / 2) };
}

export function suitsWholeTrees(
  data: TrainingRows,
  context: FinderContext,
  rules: GrowthRules,
  { maxBin, maxCatThreshold }: HistSettings,
): boolean {
  const { rows, features } = data;
  const { leaves } = shapeOf(data, rules);
  let bins = 0;
  let listed = 0;
  for (const { levels } of features) {
    bins += levels ?? Math.min(maxBin, rows);
    listed = Math.max(listed, Math.min(levels ?? 0, maxCatThreshold));
  }
  return (
    context.collective.size === 1 &&
    (context.storage?.limit ?? Infinity) === Infinity &&
    suitsPages(data, context) &&
    rows <= WHOLE_TREES.mostRows &&
    rows * features.length <= WHOLE_TREES.mostCells &&
    leaves <= MOST_LEAVES &&
    leaves * listed <= MOST_LISTED_CODES &&
    bins <= MOST_BINS &&
    (rules.interactions?.length ?? 0) * features.length <= MOST_MASK_WORDS
  );
}

/** A joint code saves an update for each row, and costs a spread for each of its values in each node. */
export function mostJointCodes({ summedRows, summedNodes }: TreeShape): number {
  return Math.floor((summedRows * COST.update) / (summedNodes * COST.spread));
}

/** For one tree: of summing a column of codes, and of searching the features in it. */
export function columnCost(members: readonly Binning[], shape: TreeShape): number {
  const rowsPerNode = (shape.rows * shape.levels) / shape.leaves;
  const searching = members.reduce(
    (sum, { bins, cuts }) =>
      sum + COST.feature + Math.min(bins, rowsPerNode / 2) * (cuts ? COST.bin : COST.category),
    0,
  );
  return shape.summedRows * COST.update + shape.leaves * searching;
}

/** For one tree: of dividing the rows, and adding the leaves. */
export function rowsCost({ rows, levels }: TreeShape): number {
  return rows * (COST.widen + COST.divide * levels);
}
