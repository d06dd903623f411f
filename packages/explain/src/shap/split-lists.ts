import { type Arena, GbtError } from "@gbt/core";
import type { Model, Tree } from "@gbt/model";
import * as layout from "./layout.js";
import { gaussLegendre } from "./quadrature.js";

/** A model's first trees in the arena, as layout.ts describes them. */
export interface SplitLists {
  readonly trees: Uint32Array;
  /** Each listed tree's splits times its groups of points: the measure of its work. */
  readonly sizes: readonly number[];
  readonly mostSplits: number;
  /** For each output, what the trees add on average over their cover. */
  readonly expected: readonly number[];
}

/** One tree's splits for one output, as layout.ts describes them. */
export interface SplitList {
  /** The tree's place in the model. */
  readonly index: number;
  readonly output: number;
  readonly splits: Uint32Array;
  readonly features: readonly number[];
  /** What it adds on average over its cover, and the most different features on one path. */
  readonly mean: number;
  readonly depth: number;
}

type Allocate = (words: number) => Uint32Array;

/** Of the first `count` trees. `credited` has, for each feature, the one whose splits its own count as. */
export function* splitListsOf(
  model: Model,
  count: number,
  credited: readonly number[],
  allocate: Allocate,
): Generator<SplitList> {
  const outputs = [...model.baseMargin.keys()];
  let root = 0;
  for (const [index, tree] of model.trees.slice(0, count).entries()) {
    if (tree.left[0] >= 0 && !(tree.cover[0] > 0)) {
      throw new GbtError(
        "UNSUPPORTED",
        `SHAP values need each node's cover, but tree ${index} has none. XGBoost saves it for vector leaves from version 3.2: train again with that.`,
      );
    }
    const merged = { ...tree, feature: tree.feature.map((own) => credited[own]) };
    for (const output of tree.output === "all" ? outputs : [tree.output]) {
      const valueAt = (node: number): number =>
        tree.value[tree.output === "all" ? node * outputs.length + output : node] *
        (tree.weight ?? 1);
      yield { index, output, ...listSplits(merged, root, valueAt, allocate) };
    }
    root += tree.left.length;
  }
}

export function placeSplitLists(
  model: Model,
  count: number,
  credited: readonly number[],
  arena: Arena,
): SplitLists {
  const expected = model.baseMargin.map(() => 0);
  const points = new Map<number, number>();
  const records: number[] = [];
  const sizes: number[] = [];
  let mostSplits = 0;
  const lists = splitListsOf(model, count, credited, (words) => arena.allocate(Uint32Array, words));
  for (const { output, splits, features, mean, depth } of lists) {
    expected[output] += mean;
    if (splits.length === 0) continue;
    const groups = Math.ceil(depth / (2 * layout.GROUP_POINTS));
    if (!points.has(groups)) points.set(groups, placePoints(groups, arena));
    const at = records.length;
    records[at + layout.TREE_SPLITS] = splits.byteOffset;
    records[at + layout.TREE_COUNT] = splits.length / layout.SPLIT_WORDS;
    records[at + layout.TREE_OUTPUT] = output;
    records[at + layout.TREE_POINTS] = points.get(groups) as number;
    records[at + layout.TREE_GROUPS] = groups;
    records[at + layout.TREE_FEATURES] = placeWords(features, arena).byteOffset;
    records[at + layout.TREE_FEATURE_COUNT] = features.length;
    sizes.push(groups * records[at + layout.TREE_COUNT]);
    mostSplits = Math.max(mostSplits, records[at + layout.TREE_COUNT]);
  }
  return { trees: placeWords(records, arena), sizes, mostSplits, expected };
}

function placeWords(words: readonly number[], arena: Arena): Uint32Array {
  const placed = arena.allocate(Uint32Array, words.length);
  placed.set(words);
  return placed;
}

function placePoints(groups: number, arena: Arena): number {
  const { GROUP_POINTS } = layout;
  const placed = arena.allocate(Float32Array, 2 * groups * GROUP_POINTS);
  gaussLegendre(groups * GROUP_POINTS).forEach(({ point, weight }, i) => {
    const at = i + GROUP_POINTS * Math.floor(i / GROUP_POINTS);
    placed[at] = point;
    placed[at + GROUP_POINTS] = weight;
  });
  return placed.byteOffset;
}

function listSplits(
  { left, right, feature, cover }: Tree,
  root: number,
  valueAt: (node: number) => number,
  allocate: Allocate,
): Omit<SplitList, "index" | "output"> {
  const splits = allocate(((left.length - 1) / 2) * layout.SPLIT_WORDS);
  const floats = new Float32Array(splits.buffer, splits.byteOffset, splits.length);
  const slots = new Map<number, number>();
  /** By edge: the node that it leads to, the share of all cover and of its feature's that follows it, and the features so far. */
  const edges = [{ node: 0, reach: 1, share: 1, distinct: 0 }];
  const splitOf = (edge: number): number => ((edge - 1) >> 1) * layout.SPLIT_WORDS;
  let mean = 0;
  let depth = 0;
  for (let edge = 0; edge < edges.length; edge++) {
    const { node, reach, distinct } = edges[edge];
    depth = Math.max(depth, distinct);
    if (left[node] < 0) {
      mean += reach * valueAt(node);
      continue;
    }
    if (!slots.has(feature[node])) slots.set(feature[node], slots.size);
    const slot = slots.get(feature[node]) as number;
    let same = edge;
    while (same > 0 && splits[splitOf(same) + layout.SPLIT_SLOT] !== slot)
      same = splits[splitOf(same) + layout.SPLIT_EDGE];
    const at = splitOf(edges.length);
    splits[at + layout.SPLIT_NODE] = root + node;
    splits[at + layout.SPLIT_EDGE] = edge;
    splits[at + layout.SPLIT_SAME] = same;
    splits[at + layout.SPLIT_SLOT] = slot;
    floats[at + layout.SPLIT_SHARE_ABOVE] = edges[same].share;
    for (let side = 0; side < 2; side++) {
      const child = (side === 0 ? left : right)[node];
      // Where no cover arrives, the two ways count the same.
      const total = cover[left[node]] + cover[right[node]];
      const share = total > 0 ? cover[child] / total : 1 / 2;
      floats[at + layout.SPLIT_SHARES + side] = share;
      floats[at + layout.SPLIT_FACTORS + side] = left[child] < 0 ? valueAt(child) : 1;
      edges.push({
        node: child,
        reach: reach * share,
        share: edges[same].share * share,
        distinct: distinct + (same === 0 ? 1 : 0),
      });
    }
  }
  return { splits, features: [...slots.keys()], mean, depth };
}
