// What growing whole trees is likely to cost. None of this can change a tree.
import type { FinderContext, TrainingRows } from "@gbt/core";
import type { Binning } from "../cuts/cuts.js";
import type { HistSettings } from "../parameters.js";
import { suitsPages } from "../sparse/search.js";
import type { Column } from "./columns.js";

/** Tests lower these, to take small tables down every path. */
export const WHOLE_TREES = {
  /** A page's pairs should stay in cache while each slab is summed. */
  pageRows: 16_384,
  /** A table that is larger than this outgrows the cache. */
  cachedBytes: 1 << 21,
  /** The nanoseconds that one more workspace must take off each step of a shared tree. */
  leastSaving: 3000,
};
/** Codes are held twice, as columns and in slabs. Passes over whole levels need them only once. */
const MOST_CELLS = 1 << 27;
/** Each workspace of a shared tree fetches every row, which in a large table takes as long as summing this many features. */
const FETCH_FEATURES = 4;
const FEW_THREADS = 4;
/** Each takes room for a whole lane in the histogram, however few bins it has. */
const MOST_FEATURES = 1 << 13;
/** Every node that a tree might have needs its records beforehand. */
const MOST_LEAVES = 1 << 14;
const MOST_RANGES = 1 << 19;
const MOST_LISTED_CODES = 1 << 22;
/** For all features, and for all groups of features that may interact. */
const MOST_BINS = 1 << 20;
const MOST_MASK_BYTES = 1 << 22;

const PAIR_BYTES = 8;

/** Rough nanoseconds. */
const COST = {
  update: 0.55,
  spread: 1.5,
  widen: 1,
  divide: 0.45,
  bin: 1.7,
  category: 3.5,
  sortedCategory: 11,
  feature: 40,
};
/** About so many of a feature's categories are sorted, however many it has. */
const SORTED_CATEGORIES = 110;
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
  maxDepth: number,
  maxLeaves: number,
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
  { leaves, gathers }: TreeShape,
  interactionGroups: number,
  { maxBin, maxCatThreshold }: HistSettings,
): boolean {
  const { rows, features } = data;
  const { threads } = context.executor;
  let bins = 0;
  let listed = 0;
  for (const { levels } of features) {
    bins += levels ?? Math.min(maxBin, rows);
    listed = Math.max(listed, Math.min(levels ?? 0, maxCatThreshold));
  }
  return (
    context.collective.size === 1 &&
    (context.outputs ?? 1) === 1 &&
    (context.storage?.limit ?? Infinity) === Infinity &&
    suitsPages(data, context) &&
    rows * (features.length + PAIR_BYTES) <= MOST_CELLS &&
    (!gathers || threads <= Math.max(FEW_THREADS, features.length / FETCH_FEATURES)) &&
    (leaves * rows) / WHOLE_TREES.pageRows <= MOST_RANGES &&
    features.length <= MOST_FEATURES &&
    leaves <= MOST_LEAVES &&
    leaves * listed <= MOST_LISTED_CODES &&
    bins <= MOST_BINS &&
    interactionGroups * features.length <= MOST_MASK_BYTES
  );
}

/** A joint code saves an update for each row, and costs a spread for each of its values in each node. */
export function mostJointCodes({ summedRows, summedNodes }: TreeShape): number {
  return Math.floor((summedRows * COST.update) / (summedNodes * COST.spread));
}

/** For one tree: of summing a column of codes, and of searching the features in it. */
export function columnCost(
  { features, joint, size }: Column,
  binnings: readonly Binning[],
  shape: TreeShape,
): number {
  const rowsPerNode = (shape.rows * shape.levels) / shape.leaves;
  const searching = features.reduce((sum, feature) => {
    const { bins, cuts } = binnings[feature];
    const occupied = (bins * rowsPerNode) / (bins + rowsPerNode);
    const sorting = Math.min(occupied, SORTED_CATEGORIES) * COST.sortedCategory;
    return sum + COST.feature + (cuts ? occupied * COST.bin : occupied * COST.category + sorting);
  }, 0);
  const spreading = joint ? shape.summedNodes * size * COST.spread : 0;
  return shape.summedRows * COST.update + spreading + shape.leaves * searching;
}

/** For one tree: of dividing the rows, and adding the leaves. */
export function rowsCost({ rows, levels }: TreeShape): number {
  return rows * (COST.widen + COST.divide * levels);
}

/** As many workspaces for one tree as repay their share of the waiting, up to `most`. */
export function workspacesPerTree(stepCost: number, most: number): number {
  let size = 1;
  while (size < most && stepCost / size - stepCost / (size + 1) >= WHOLE_TREES.leastSaving) size++;
  return size;
}
