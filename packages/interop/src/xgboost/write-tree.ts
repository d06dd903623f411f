import { type Feature, GbtError } from "@gbt/core";
import type { Tree } from "@gbt/model";
import { Floats } from "./write-json.js";

const { fround } = Math;
const NO_PARENT = 0x7fff_ffff;

const STUMP = {
  left: [-1],
  right: [-1],
  feature: [-1],
  threshold: [0],
  missingLeft: [0],
  value: [0],
  gain: [0],
  cover: [1],
};

/**
 * The trees with their weights in their leaves. Each output's first also adds its entry of `rest`.
 * Vector leaves stay only if all trees have them, since a file of XGBoost's has one kind.
 */
export function plainTrees(given: readonly Tree[], rest: readonly number[]): Tree[] {
  if (given.length === 0 || given.some(({ output }) => output !== "all"))
    return scalarTrees(given, rest);
  return given.map((tree, index) => ({
    ...tree,
    value: tree.value.map(
      (value, at) =>
        fround(value * (tree.weight ?? 1)) + (index === 0 ? rest[at % rest.length] : 0),
    ),
  }));
}

function scalarTrees(given: readonly Tree[], rest: readonly number[]): Tree[] {
  const outputs = [...rest.keys()];
  const all =
    given.length > 0 ? given : outputs.map((output): Tree => ({ ...STUMP, round: 1, output }));
  const owed = [...rest];
  const trees = all.flatMap((tree) =>
    (tree.output === "all" ? outputs : [tree.output]).map((output) => {
      const extra = owed[output];
      owed[output] = 0;
      const valueAt = (node: number): number =>
        tree.value[tree.output === "all" ? node * outputs.length + output : node];
      return {
        ...tree,
        output,
        value: tree.left.map((_, node) => fround(valueAt(node) * (tree.weight ?? 1)) + extra),
      };
    }),
  );
  const round = trees[trees.length - 1].round;
  return [
    ...trees,
    ...outputs
      .filter((output) => owed[output] !== 0)
      .map((output) => ({ ...STUMP, round, output, value: [owed[output]] })),
  ];
}

/** XGBoost lists the categories that go right, and cannot list none. So where only missing values do, the children change places. */
function withListedRight(tree: Tree, features: readonly Feature[]): Tree {
  const turned = new Set(
    tree.categories
      ?.filter(
        ({ node, side, codes }) =>
          codes.length === (side === "left" ? features[tree.feature[node]].levels : 0),
      )
      .map(({ node }) => node),
  );
  if (turned.size === 0) return tree;
  // Each node's new number, and so also the old number of each.
  const other = [...tree.left.keys()];
  for (const node of turned)
    [other[tree.left[node]], other[tree.right[node]]] = [tree.right[node], tree.left[node]];
  const moved = (values: readonly number[]): number[] => {
    const width = values.length / other.length;
    return other.flatMap((node) => values.slice(node * width, (node + 1) * width));
  };
  const arrays = (["left", "right", "feature", "threshold", "value", "gain", "cover"] as const).map(
    (name) => [name, moved(tree[name])],
  );
  return {
    ...tree,
    ...Object.fromEntries(arrays),
    missingLeft: moved(tree.missingLeft.map((left, node) => (turned.has(node) ? 1 - left : left))),
    categories: tree.categories?.map(({ node, side, codes }) => ({
      node: other[node],
      side: turned.has(node) === (side === "left") ? "right" : "left",
      codes,
    })),
  };
}

export function writeTree(given: Tree, id: number, features: readonly Feature[]): object {
  const tree = withListedRight(given, features);
  const { left, right, categories = [] } = tree;
  if (left.some((child, node) => child >= 0 && right[node] !== child + 1))
    throw new GbtError(
      "UNSUPPORTED",
      `Tree ${id} cannot be written for XGBoost, which needs each right child numbered after its left.`,
    );
  const width = tree.value.length / left.length;
  const parents = left.map((): number => (width > 1 ? -1 : NO_PARENT));
  left.forEach((child, node) => {
    if (child >= 0) parents.fill(node, child, child + 2);
  });

  // XGBoost always lists the categories that go right.
  const sets = categories
    .toSorted((a, b) => a.node - b.node)
    .map(({ node, side, codes }) => {
      if (side === "right") return { node, codes };
      const listed = new Set(codes);
      return {
        node,
        codes: [...Array(features[tree.feature[node]].levels).keys()].filter(
          (code) => !listed.has(code),
        ),
      };
    });
  const starts = [0];
  for (const { codes } of sets) starts.push(starts[starts.length - 1] + codes.length);
  const listing = new Set(sets.map(({ node }) => node));
  return {
    base_weights: new Floats(tree.value),
    categories: sets.flatMap(({ codes }) => codes),
    categories_nodes: [...listing],
    categories_segments: starts.slice(0, -1),
    categories_sizes: sets.map(({ codes }) => codes.length),
    default_left: tree.missingLeft,
    id,
    left_children: left,
    loss_changes: new Floats(tree.gain),
    parents,
    ...(width > 1 ? vectorLeaves(tree, width) : scalarLeaves(tree)),
    split_indices: tree.feature.map((feature) => Math.max(0, feature)),
    split_type: left.map((_, node) => +listing.has(node)),
    sum_hessian: new Floats(tree.cover),
    tree_param: {
      num_deleted: "0",
      num_feature: String(features.length),
      num_nodes: String(left.length),
      size_leaf_vector: String(width),
    },
  };
}

/** A leaf has its value in place of a threshold. */
function scalarLeaves({ left, right, value, threshold }: Tree): object {
  return {
    right_children: right,
    split_conditions: new Floats(left.map((child, node) => (child < 0 ? value : threshold)[node])),
  };
}

/** A leaf has its place among `leaf_weights` in place of a right child. */
function vectorLeaves({ left, right, value, threshold }: Tree, width: number): object {
  let leaves = 0;
  return {
    leaf_weights: new Floats(value.filter((_, at) => left[Math.floor(at / width)] < 0)),
    right_children: right.map((child) => (child < 0 ? leaves++ : child)),
    split_conditions: new Floats(threshold),
  };
}
