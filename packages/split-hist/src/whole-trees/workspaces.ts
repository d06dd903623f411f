// Fills the records that stay the same from tree to tree.

import type { Arena, FinderContext, GrowthRules } from "@gbt/core";
import { evenPart } from "@gbt/core/internal";
import { ENTRY_BYTES, Scoring } from "@gbt/split-core/internal";
import { type Binning, levelsOf } from "../cuts/cuts.js";
import type { HistSettings } from "../parameters.js";
import type { Column } from "./columns.js";
import { type TreeShape, WHOLE_TREES } from "./estimates.js";
import * as layout from "./layout.js";
import type { WorkspaceLayout } from "./workspace-layout.js";

/** A page's margins fill whole cache lines. */
const ROW_MULTIPLE = 16;
/** A node with more of the rows than this has them close enough to be read where they lie. */
const GATHERED_SHARE = 1 / 3;

export interface RunParts {
  readonly columns: readonly Column[];
  readonly binnings: readonly Binning[];
  readonly shape: TreeShape;
  readonly rules: GrowthRules;
  readonly outputs: number;
  readonly settings: HistSettings;
  /** How many workspaces share each tree. */
  readonly workspaceCount: number;
}

export function runRecord(
  { columns, binnings, shape, rules, outputs, settings, workspaceCount }: RunParts,
  context: FinderContext,
): Uint32Array {
  const { arena } = context.executor;
  const scoring = new Scoring(levelsOf(binnings), settings, context);
  const records = arena.allocate(Uint32Array, columns.length * layout.COLUMN_WORDS);
  columns.forEach(({ codes, wide }, feature) => {
    const at = feature * layout.COLUMN_WORDS;
    records[at + layout.COLUMN_CODES] = codes;
    records[at + layout.COLUMN_WIDE] = +wide;
    records[at + layout.COLUMN_BINS] = binnings[feature].bins;
    records[at + layout.COLUMN_CATEGORICAL] = +!binnings[feature].cuts;
  });
  const { interactions = [], featureCounts, featureWeights = [] } = rules;
  const weights = arena.allocate(Float64Array, featureWeights.length);
  weights.set(featureWeights);
  const maskBytes = 16 * Math.ceil(columns.length / 16);
  const masks = arena.allocate(Uint8Array, interactions.length * maskBytes);
  for (const [index, group] of interactions.entries())
    for (const feature of group) masks[index * maskBytes + feature] = layout.MASK_IN;

  const run = arena.allocate(Uint32Array, layout.RUN_WORDS);
  run[layout.RUN_ROWS] = shape.rows;
  run[layout.RUN_COLUMNS] = records.byteOffset;
  run[layout.RUN_FEATURES] = columns.length;
  run[layout.RUN_RULES] = scoring.rules;
  run[layout.RUN_RESULT_BYTES] = scoring.resultBytes;
  run[layout.RUN_SHUFFLES] = shuffles(arena);
  run[layout.RUN_MARGIN_STRIDE] = 4 * outputs;
  run[layout.RUN_MAX_DEPTH] = Math.min(rules.maxDepth, shape.leaves);
  run[layout.RUN_MAX_LEAVES] = shape.leaves;
  run[layout.RUN_LEAF_WISE] = +rules.leafWise;
  new Float32Array(run.buffer, run.byteOffset, run.length)[layout.RUN_GAMMA] = rules.gamma;
  run[layout.RUN_HEAVIER] = +(context.unseenMissing === "heavier");
  run[layout.RUN_TREE_FEATURES] = featureCounts.tree;
  run[layout.RUN_LEVEL_FEATURES] = featureCounts.level;
  run[layout.RUN_NODE_FEATURES] = featureCounts.node;
  run[layout.RUN_FEATURE_WEIGHTS] = weights.length && weights.byteOffset;
  run[layout.RUN_NUMBERS_LEAVES] = +rules.numbersLeaves;
  run[layout.RUN_INTERACTIONS] = masks.byteOffset;
  run[layout.RUN_INTERACTION_COUNT] = interactions.length;
  run[layout.RUN_MASK_BYTES] = maskBytes;
  const pageRows =
    ROW_MULTIPLE *
    Math.ceil(evenPart(shape.rows, WHOLE_TREES.pageRows, workspaceCount) / ROW_MULTIPLE);
  run[layout.RUN_PAGE_ROWS] = pageRows;
  run[layout.RUN_PAGES] = Math.ceil(shape.rows / pageRows);
  const nodeWords = layout.NODE_RANGES + run[layout.RUN_PAGES] * layout.RANGE_WORDS;
  run[layout.RUN_NODE_BITS] = 32 - Math.clz32(4 * nodeWords - 1);
  run[layout.RUN_GATHERED_BELOW] = shape.gathers ? GATHERED_SHARE * shape.rows : 0;
  const isPlain = columns.every(({ wide }, feature) => !wide && binnings[feature].cuts);
  run[layout.RUN_SMALL_TREES] = +(isPlain && shape.leaves <= layout.SMALL_TREE_LEAVES);
  return run;
}

let shuffleTable: Uint16Array | undefined;

function shuffles(arena: Arena): number {
  shuffleTable ??= listShuffles();
  const words = arena.allocate(Uint16Array, shuffleTable.length);
  words.set(shuffleTable);
  return words.byteOffset;
}

function listShuffles(): Uint16Array {
  const lanes = 8;
  const words = new Uint16Array(lanes * layout.SHUFFLES);
  for (let bits = 0; bits < layout.SHUFFLES; bits++) {
    for (let lane = 0, front = 0, back = lanes - 1; lane < lanes; lane++) {
      // The lane's two byte indices, little-endian.
      words[bits * lanes + ((bits >> lane) & 1 ? back-- : front++)] = 0x0100 + 0x0202 * lane;
    }
  }
  return words;
}

/** The workspaces of one tree, a layout each. Together they keep at most `listBytes` of lists. */
export function allocateWorkspaces(
  run: Uint32Array,
  layouts: readonly WorkspaceLayout[],
  { rows, leaves, levels }: TreeShape,
  listBytes: number,
  arena: Arena,
): Uint32Array[] {
  const workspaces = arena.allocate(Uint32Array, layouts.length * layout.WORK_WORDS);
  const room = (bytes: number): number => arena.reserve(bytes);
  const nodes = 2 * leaves - 1;
  const orders = [room(rows * layout.ROW_BYTES), room(rows * layout.ROW_BYTES)];
  const raisedPairs = room(8 * rows);
  const pageAt = (index: number): number =>
    Math.floor((run[layout.RUN_PAGES] * index) / layouts.length);
  return layouts.map(({ slots, slabs, groups, spreads, histogramBytes, bins }, index) => {
    const work = workspaces.subarray(index * layout.WORK_WORDS);
    const features = slots.length / layout.SLOT_WORDS;
    // Only smaller children take room, and no row is in one of those more often than the rows can be halved.
    const listed = Math.min(
      leaves * bins,
      bins + features * (leaves + rows * Math.min(levels, Math.log2(rows))),
    );
    const placeBytes = layout.CODE_BYTES + ENTRY_BYTES;
    const kept = Math.floor(Math.min(listed + leaves, listBytes / layouts.length / placeBytes));
    const places = kept + bins + 1;
    work[layout.WORK_RUN] = run.byteOffset;
    work[layout.WORK_WORKSPACES] = workspaces.byteOffset;
    work[layout.WORK_WORKSPACE_COUNT] = layouts.length;
    work[layout.WORK_SLOTS] = slots.byteOffset;
    work[layout.WORK_SLOT_COUNT] = features;
    work[layout.WORK_GROUPS] = groups.byteOffset;
    work[layout.WORK_GROUP_COUNT] = groups.length / layout.GROUP_WORDS;
    work[layout.WORK_SPREADS] = spreads.byteOffset;
    work[layout.WORK_SPREAD_COUNT] = spreads.length / layout.SPREAD_WORDS;
    work[layout.WORK_HISTOGRAM] = arena.allocate(Uint8Array, histogramBytes).byteOffset;
    work[layout.WORK_HISTOGRAM_BYTES] = histogramBytes;
    work[layout.WORK_BINS] = bins;
    work[layout.WORK_RAISED_PAIRS] = raisedPairs;
    work.set(orders, layout.WORK_ORDERS);
    work[layout.WORK_FIRST_PAGE] = pageAt(index);
    work[layout.WORK_END_PAGE] = pageAt(index + 1);
    work[layout.WORK_SLABS] = slabs.byteOffset;
    work[layout.WORK_SLAB_COUNT] = slabs.length / layout.SLAB_WORDS;
    work[layout.WORK_NODES] = room(nodes << run[layout.RUN_NODE_BITS]);
    work[layout.WORK_RESULTS] = room(nodes * run[layout.RUN_RESULT_BYTES]);
    work[layout.WORK_LISTS] = room(places * layout.CODE_BYTES);
    work[layout.WORK_LISTS_END] = work[layout.WORK_LISTS] + kept * layout.CODE_BYTES;
    work[layout.WORK_ENTRY_OFFSET] =
      room(places * ENTRY_BYTES) - (work[layout.WORK_LISTS] * ENTRY_BYTES) / layout.CODE_BYTES;
    work[layout.WORK_MASKS] = room(layout.MASKS * run[layout.RUN_MASK_BYTES]);
    work[layout.WORK_CHOSEN] = room(4 * features);
    work[layout.WORK_GROUPS_USED] = arena.allocate(
      Uint32Array,
      work[layout.WORK_GROUP_COUNT],
    ).byteOffset;
    work[layout.WORK_WAITING] = room(4 * leaves);
    return work;
  });
}
