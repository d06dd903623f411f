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

/** One tree per output, with its weight in its leaves. Each output's first also adds its entry of `rest`. */
export function scalarTrees(given: readonly Tree[], rest: readonly number[]): Tree[] {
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

export function writeTree(tree: Tree, id: number, features: readonly Feature[]): object {
  const { left, right, categories = [] } = tree;
  if (left.some((child, node) => child >= 0 && right[node] !== child + 1))
    throw new GbtError(
      "UNSUPPORTED",
      `Tree ${id} cannot be written for XGBoost, which needs each right child numbered after its left.`,
    );
  const parents = left.map(() => NO_PARENT);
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
    right_children: right,
    split_conditions: new Floats(
      left.map((child, node) => (child < 0 ? tree.value : tree.threshold)[node]),
    ),
    split_indices: tree.feature.map((feature) => Math.max(0, feature)),
    split_type: left.map((_, node) => +listing.has(node)),
    sum_hessian: new Floats(tree.cover),
    tree_param: {
      num_deleted: "0",
      num_feature: String(features.length),
      num_nodes: String(left.length),
      size_leaf_vector: "1",
    },
  };
}
