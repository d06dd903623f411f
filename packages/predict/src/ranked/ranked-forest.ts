import { SCRATCH_BYTES } from "@gbt/core";
import { featuresOf, type Model, type Tree } from "@gbt/model";
import { depthOf, UNSEEN_RULES, ZERO_BAND } from "@gbt/model/internal";
import { type CutList, CutLists, searchGroups } from "./cut-lists.js";
import * as layout from "./layout.js";
import { EXTRA_CODES, type Lookup, Lookups, writeTable } from "./lookups.js";

const NODE_WORDS = layout.NODE_BYTES / 4;
const BYTE = 0xff;
/** The distance to a child must fit in 23 bits. */
const MAX_TREE_NODES = 1 << 22;
/** What each dense row pays for a cut list and for a lookup, in steps of the plain walk. */
const STEPS_PER = { cutList: 2, lookup: 0.6 };
/** Codes are u16. */
const MOST_TABLE_LENGTH = 1 << 16;
const MOST_TABLE_BYTES = 1 << 26;

/** Making and copying so many bytes of tables takes as long as ranking saves on one row in one tree. */
const TABLE_BYTES_PER_STEP = 16;

interface CachedForest {
  readonly count: number;
  readonly tableBytes: number;
  arranged?: { readonly words?: Int32Array };
}

const forests = new WeakMap<Model, CachedForest>();

/**
 * The model's first trees as layout.ts describes them, kept for the next call. Undefined if they are too
 * large for that, or have so many features or categories that it would not pay for so many rows.
 */
export function rankedForest(model: Model, count: number, rows = Infinity): Int32Array | undefined {
  const trees = (): Tree[] => model.trees.slice(0, count);
  if (forests.get(model)?.count !== count)
    forests.set(model, { count, tableBytes: roughTableBytes(trees()) });
  const kept = forests.get(model) as CachedForest;
  if (kept.tableBytes > rows * count * TABLE_BYTES_PER_STEP) return undefined;
  kept.arranged ??= { words: arrange(model, trees()) };
  return kept.arranged.words;
}

/** A categorical split takes a bit for each code, up to about its own last. */
function roughTableBytes(trees: readonly Tree[]): number {
  let bits = 0;
  for (const { categories = [] } of trees)
    for (const { codes } of categories) bits += codes.at(-1) ?? 0;
  return bits / 8;
}

/** An array of words that is filled from its start. */
class Words {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  top = layout.FOREST_WORDS;

  constructor(size: number) {
    this.words = new Int32Array(size + (size % 2));
    this.floats = new Float32Array(this.words.buffer);
  }

  take(count: number): number {
    this.top += count;
    return this.top - count;
  }
}

const tableWords = ({ listed }: Lookup): number => Math.ceil((listed + EXTRA_CODES) / 2);

function arrange(model: Model, trees: readonly Tree[]): Int32Array | undefined {
  const { outputs, rules } = model;
  if (trees.some(({ left }) => left.length >= MAX_TREE_NODES)) return undefined;
  const cutLists = new CutLists(trees, featuresOf(model));
  const lookups = new Lookups(cutLists.listed, 2 * layout.BLOCK_ROWS * cutLists.list.length);
  const lookupEnds: number[] = [];
  const tests = trees.map((tree, index) => {
    const own = cutLists.testsOf(tree, index);
    lookups.add(tree, own);
    lookupEnds.push(lookups.list.length);
    return own;
  });
  const depths = trees.map(depthOf);
  const sum = (numbers: readonly number[]): number =>
    numbers.reduce((total, one) => total + one, 0);
  const allTableWords = sum(lookups.list.map(tableWords));
  const fits =
    layout.BLOCK_ROWS * (layout.PARTS + 8 * outputs + 2) + lookups.columnsEnd <= SCRATCH_BYTES &&
    4 * allTableWords <= MOST_TABLE_BYTES &&
    lookups.list.every(({ listed }) => listed + EXTRA_CODES <= MOST_TABLE_LENGTH);
  const steps = cutLists.list.length * STEPS_PER.cutList + lookups.list.length * STEPS_PER.lookup;
  if (!fits || steps > sum(depths)) return undefined;

  const groups = cutLists.list.map(({ cuts }) => searchGroups(cuts));
  const widths = trees.map(({ output }) => (output === "all" ? outputs : 1));
  // Each tree's nodes take a top, and at most a frontier and all its own, each with its values.
  const nodes = trees.map(
    ({ left }, index) => layout.FRONTIER + (layout.FRONTIER + left.length) * (1 + widths[index]),
  );
  const out = new Words(
    layout.FOREST_WORDS +
      cutLists.firsts.length +
      1 +
      sum(groups.map(({ length }) => length + layout.CUT_LIST_WORDS)) +
      lookups.list.length * layout.LOOKUP_WORDS +
      allTableWords +
      trees.length * layout.TREE_WORDS +
      NODE_WORDS * sum(nodes),
  );
  const { words } = out;
  const treesAt = out.take(trees.length * layout.TREE_WORDS);
  words[layout.FOREST_TREES] = 4 * treesAt;
  words[layout.FOREST_TREE_COUNT] = trees.length;
  words[layout.FOREST_WIDE] = +(rules.sums === "float64");
  words[layout.FOREST_UNSEEN] = UNSEEN_RULES[rules.unseenCategory];
  words[layout.FOREST_FIRST_CUT_LISTS] = 4 * out.top;
  words.set(cutLists.firsts, out.take(cutLists.firsts.length));
  writeCutLists(cutLists.list, groups, out);
  const lookupsAt = writeLookups(lookups.list, out);

  out.take(out.top % 2);
  const values = rules.sums === "float64" ? new Float64Array(words.buffer) : out.floats;
  const round = rules.precision === "float32" ? Math.fround : Number;
  const stride = layout.NODE_BYTES / values.BYTES_PER_ELEMENT;
  trees.forEach((tree, index) => {
    const at = treesAt + index * layout.TREE_WORDS;
    const width = widths[index];
    words[at + layout.TREE_NODES] = 4 * out.top;
    const frontier = writeTop(tree, tests[index], words, out.take(layout.FRONTIER * NODE_WORDS));
    const order = writeRest(tree, frontier, tests[index], words, out.top);
    out.take(order.length * NODE_WORDS);
    const weight = round(tree.weight ?? 1);
    for (let k = 0; k < width; k++) {
      const first = (4 * out.take(order.length * NODE_WORDS)) / values.BYTES_PER_ELEMENT;
      for (let i = 0; i < order.length; i++)
        values[first + i * stride] = round(round(tree.value[order[i] * width + k]) * weight);
    }
    const firstLookup = lookupEnds[index - 1] ?? 0;
    words[at + layout.TREE_VALUES] = order.length * layout.NODE_BYTES;
    words[at + layout.TREE_STEPS] = Math.max(0, depths[index] - layout.TOP_LEVELS);
    words[at + layout.TREE_OUTPUT] = tree.output === "all" ? 0 : tree.output;
    words[at + layout.TREE_WIDTH] = width;
    words[at + layout.TREE_LOOKUPS] = 4 * (lookupsAt + firstLookup * layout.LOOKUP_WORDS);
    words[at + layout.TREE_LOOKUP_COUNT] = lookupEnds[index] - firstLookup;
  });
  return words.subarray(0, out.top);
}

function writeCutLists(
  cutLists: readonly CutList[],
  groups: readonly Float32Array[],
  out: Words,
): void {
  const { words, floats } = out;
  const first = out.take(cutLists.length * layout.CUT_LIST_WORDS);
  words[layout.FOREST_CUT_LISTS] = 4 * first;
  words[layout.FOREST_CUT_LIST_COUNT] = cutLists.length;
  cutLists.forEach(({ feature, zeroIsMissing, levels, listed }, index) => {
    const at = first + index * layout.CUT_LIST_WORDS;
    words[at + layout.CUT_LIST_FEATURE] = feature;
    words[at + layout.CUT_LIST_CUTS_AT] = 4 * out.top;
    words[at + layout.CUT_LIST_INDEXED] = +(groups[index].length > layout.FAN_OUT);
    floats[at + layout.CUT_LIST_ZERO_BAND] = zeroIsMissing ? ZERO_BAND : -1;
    words[at + layout.CUT_LIST_LEVELS] = levels;
    words[at + layout.CUT_LIST_LISTED] = listed;
    floats.set(groups[index], out.take(groups[index].length));
  });
}

/** Returns where their records are. */
function writeLookups(lookups: readonly Lookup[], out: Words): number {
  const { words } = out;
  const first = out.take(lookups.length * layout.LOOKUP_WORDS);
  lookups.forEach((lookup, index) => {
    const at = first + index * layout.LOOKUP_WORDS;
    const table = new Uint16Array(
      words.buffer,
      4 * out.take(tableWords(lookup)),
      lookup.listed + EXTRA_CODES,
    );
    writeTable(lookup, table);
    words[at + layout.LOOKUP_CODES] = lookup.codes;
    words[at + layout.LOOKUP_TABLE] = table.byteOffset;
    words[at + layout.LOOKUP_TABLE_LENGTH] = table.length;
    words[at + layout.LOOKUP_COLUMNS] = lookup.columns;
  });
  return first;
}

/** Returns the nodes at the frontier. A leaf above it stands in for all below it. */
function writeTop(
  tree: Tree,
  tests: readonly number[],
  words: Int32Array,
  first: number,
): number[] {
  const heap = [0, 0];
  for (let slot = 1; slot < layout.FRONTIER; slot++) {
    const node = heap[slot];
    const leaf = tree.left[node] < 0;
    const test = tests[node];
    heap.push(leaf ? node : tree.left[node], leaf ? node : tree.right[node]);
    words[first + slot * NODE_WORDS] = test & ~BYTE;
    words[first + slot * NODE_WORDS + 1] = (test - layout.RANK_BIAS) & BYTE;
  }
  return heap.slice(layout.FRONTIER);
}

/** Returns the nodes in the order written: the frontier, then each split's two children in turn. */
function writeRest(
  tree: Tree,
  order: number[],
  tests: readonly number[],
  words: Int32Array,
  first: number,
): number[] {
  for (let slot = 0; slot < order.length; slot++) {
    const node = order[slot];
    const leaf = tree.left[node] < 0;
    const test = tests[node];
    const distance = leaf ? 0 : order.push(tree.left[node], tree.right[node]) - 2 - slot;
    words[first + slot * NODE_WORDS] = test & ~BYTE;
    words[first + slot * NODE_WORDS + 1] =
      (distance << 8) + BYTE - ((test & BYTE) - layout.RANK_BIAS);
  }
  return order;
}
