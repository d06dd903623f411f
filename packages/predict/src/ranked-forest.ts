import { SCRATCH_BYTES } from "@gbt/core/internal";
import type { Model, Tree } from "@gbt/model";
import { depthOf } from "@gbt/model/internal";
import * as layout from "./layout.js";
import { Rulers, searchGroups } from "./rulers.js";

const NODE_WORDS = layout.NODE_BYTES / 4;
const BYTE = 0xff;
/** Reads column 0, and never goes right. */
const NO_TEST = layout.NEVER_RIGHT + layout.RANK_BIAS;
/** The distance to a child must fit in 23 bits. */
const MAX_TREE_NODES = 1 << 22;
/** A ruler costs each dense row about as much as this many steps of the plain walk. */
const STEPS_PER_RULER = 2;

const forests = new WeakMap<Model, { readonly trees: number; readonly words?: Int32Array }>();

/**
 * The model's first trees as layout.ts describes them, kept for the next call. Undefined if they
 * have what only the plain walk knows, or so many features that ranking them would not pay.
 */
export function rankedForest(model: Model, count: number): Int32Array | undefined {
  if (forests.get(model)?.trees !== count)
    forests.set(model, { trees: count, words: arrange(model, model.trees.slice(0, count)) });
  return forests.get(model)?.words;
}

function arrange(
  { schema, outputs, rules }: Model,
  trees: readonly Tree[],
): Int32Array | undefined {
  const plain = ({ categories, zeroIsMissing, output, left }: Tree): boolean =>
    !categories?.length &&
    !zeroIsMissing?.length &&
    output !== "all" &&
    left.length < MAX_TREE_NODES;
  if (!trees.every(plain)) return undefined;
  const rulers = new Rulers(trees, schema.features.length);
  const depths = trees.map(depthOf);
  const scratch = layout.BLOCK_ROWS * (layout.PARTS + 8 * outputs + 2 * (rulers.list.length + 1));
  const steps = depths.reduce((sum, depth) => sum + depth, 0);
  if (scratch > SCRATCH_BYTES || rulers.list.length * STEPS_PER_RULER > steps) return undefined;

  const groups = rulers.list.map(({ cuts }) => searchGroups(cuts));
  // Each tree's nodes take a top, and at most a frontier and all its own, each with a value.
  const size = trees.reduce(
    (sum, { left }) =>
      sum + layout.TREE_WORDS + NODE_WORDS * (3 * layout.FRONTIER + 2 * left.length),
    groups.reduce(
      (sum, { length }) => sum + length + layout.RULER_WORDS,
      layout.FOREST_WORDS + rulers.firsts.length + 1,
    ),
  );
  const words = new Int32Array(size + (size % 2));
  const floats = new Float32Array(words.buffer);
  let top = layout.FOREST_WORDS;
  const take = (count: number): number => {
    top += count;
    return top - count;
  };

  const rulersAt = take(groups.length * layout.RULER_WORDS);
  const treesAt = take(trees.length * layout.TREE_WORDS);
  words[layout.FOREST_RULERS] = 4 * rulersAt;
  words[layout.FOREST_RULER_COUNT] = groups.length;
  words[layout.FOREST_TREES] = 4 * treesAt;
  words[layout.FOREST_TREE_COUNT] = trees.length;
  words[layout.FOREST_WIDE] = +(rules.sums === "float64");
  words[layout.FOREST_FIRST_RULERS] = 4 * top;
  words.set(rulers.firsts, take(rulers.firsts.length));
  groups.forEach((cuts, index) => {
    const at = rulersAt + index * layout.RULER_WORDS;
    words[at + layout.RULER_FEATURE] = rulers.list[index].feature;
    words[at + layout.RULER_CUTS_AT] = 4 * top;
    words[at + layout.RULER_INDEXED] = +(cuts.length > layout.FAN_OUT);
    floats.set(cuts, take(cuts.length));
  });

  take(top % 2);
  const values = rules.sums === "float64" ? new Float64Array(words.buffer) : floats;
  const round = rules.precision === "float32" ? Math.fround : Number;
  trees.forEach((tree, index) => {
    const at = treesAt + index * layout.TREE_WORDS;
    words[at + layout.TREE_NODES] = 4 * top;
    const frontier = writeTop(tree, rulers, words, take(layout.FRONTIER * NODE_WORDS));
    const order = writeRest(tree, frontier, rulers, words, top);
    take(order.length * NODE_WORDS);
    const first = (4 * take(order.length * NODE_WORDS)) / values.BYTES_PER_ELEMENT;
    const stride = layout.NODE_BYTES / values.BYTES_PER_ELEMENT;
    for (let i = 0; i < order.length; i++)
      values[first + i * stride] = round(tree.value[order[i]] * (tree.weight ?? 1));
    words[at + layout.TREE_VALUES] = order.length * layout.NODE_BYTES;
    words[at + layout.TREE_STEPS] = Math.max(0, depths[index] - layout.TOP_LEVELS);
    words[at + layout.TREE_OUTPUT] = tree.output as number;
  });
  return words.subarray(0, top);
}

/** Returns the nodes at the frontier. A leaf above it stands in for all below it. */
function writeTop(tree: Tree, rulers: Rulers, words: Int32Array, first: number): number[] {
  const heap = [0, 0];
  for (let slot = 1; slot < layout.FRONTIER; slot++) {
    const node = heap[slot];
    const leaf = tree.left[node] < 0;
    const test = leaf ? NO_TEST : rulers.testOf(tree, node);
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
  rulers: Rulers,
  words: Int32Array,
  first: number,
): number[] {
  for (let slot = 0; slot < order.length; slot++) {
    const node = order[slot];
    const leaf = tree.left[node] < 0;
    const test = leaf ? NO_TEST : rulers.testOf(tree, node);
    const distance = leaf ? 0 : order.push(tree.left[node], tree.right[node]) - 2 - slot;
    words[first + slot * NODE_WORDS] = test & ~BYTE;
    words[first + slot * NODE_WORDS + 1] =
      (distance << 8) + BYTE - ((test & BYTE) - layout.RANK_BIAS);
  }
  return order;
}
