// A tree as it is shown: to a depth, with its tests in words.
import { counted, GbtError, show } from "@gbt/core";
import { checkModel, featuresOf, type Model, type Tree } from "@gbt/model";
import { valueAtPosition } from "@gbt/model/internal";
import { rounded } from "../format/numbers.js";
import { dateOf, valueShown } from "../format/values.js";

/** The options of `treeToText` and `treeToSvg`. */
export interface TreeViewOptions {
  /** The levels of splits to show; the rest are summed up. Default: 64 as text, and 4 as a picture. */
  readonly maxDepth?: number;
}

export const treeViewParameters = {
  maxDepth: { type: "integer", min: 1, max: 256, help: "" },
} as const;

/** A node as it is shown. One that is cut off has `hidden` leaves below it, and their mean `values`. */
export interface OutlineNode {
  readonly node: number;
  readonly depth: number;
  readonly hidden?: number;
  readonly values?: readonly number[];
  /** At a split: its feature's name, and what is asked of it. */
  readonly feature?: string;
  readonly test?: string;
  /** The rows that pass the test, then the others. */
  readonly branches: readonly { readonly label: string; readonly child: OutlineNode }[];
}

export function outlineOf(
  model: Model,
  index: number,
  maxDepth: number,
  mostListed: number,
): { tree: Tree; root: OutlineNode } {
  checkModel(model);
  const tree = Number.isInteger(index) ? model.trees[index] : undefined;
  if (!tree)
    throw new GbtError(
      "INVALID_PARAMETER",
      `There is no tree ${show(index)}: the model has ${counted(model.trees.length, "tree")}, numbered from 0.`,
    );
  const features = featuresOf(model);
  const { left, right, missingLeft, zeroIsMissing } = tree;
  const visit = (node: number, depth: number): OutlineNode => {
    if (left[node] < 0) return { node, depth, values: leafValues(model, tree, node), branches: [] };
    if (depth === maxDepth) {
      const below = [node];
      for (const at of below) if (left[at] >= 0) below.push(left[at], right[at]);
      const leaves = below.filter((at) => left[at] < 0);
      const cover = leaves.reduce((sum, at) => sum + tree.cover[at], 0);
      const values = leaves
        .map((at) =>
          leafValues(model, tree, at).map(
            (value) => value * (cover > 0 ? tree.cover[at] / cover : 1 / leaves.length),
          ),
        )
        .reduce((sums, own) => sums.map((sum, k) => sum + own[k]));
      return { node, depth, hidden: leaves.length, values, branches: [] };
    }
    const { test, yesIsLeft } = testAt(model, tree as Tree, node, mostListed);
    const missing = zeroIsMissing?.includes(node) ? ", missing, zero" : ", missing";
    const branches = [yesIsLeft, !yesIsLeft].map((isLeft, i) => ({
      label: (i === 0 ? "yes" : "no") + (isLeft === (missingLeft[node] === 1) ? missing : ""),
      child: visit((isLeft ? left : right)[node], depth + 1),
    }));
    return { node, depth, feature: features[tree.feature[node]].name, test, branches };
  };
  return { tree, root: visit(0, 0) };
}

/** The test at a split, less its feature's name, and whether the rows that pass it go left. */
function testAt(
  model: Model,
  tree: Tree,
  node: number,
  mostListed: number,
): { test: string; yesIsLeft: boolean } {
  const feature = featuresOf(model)[tree.feature[node]];
  const set = tree.categories?.find((entry) => entry.node === node);
  if (!set) {
    const threshold = tree.threshold[node];
    const shown = valueShown(feature, threshold);
    if (feature.notation?.kind === "date" && Math.abs(shown) < 1e6) {
      const date = feature.origins
        ? dateOf(valueAtPosition(feature.origins, threshold), true)
        : dateOf(threshold);
      return { test: `< ${date}`, yesIsLeft: true };
    }
    // A float64 threshold is the one just above the last value that goes left.
    const test = model.rules.precision === "float32" ? `< ${shown}` : `≤ ${rounded(threshold, 12)}`;
    return { test, yesIsLeft: true };
  }
  const { categories } = feature;
  const listed = set.codes.slice(0, mostListed).map((code) => categories?.[code] ?? code);
  const more = set.codes.length - listed.length;
  return {
    test: `in {${listed.join(", ")}${more > 0 ? `, +${more}` : ""}}`,
    yesIsLeft: set.side === "left",
  };
}

function leafValues(
  { outputs }: Model,
  { output, value, weight = 1 }: Tree,
  node: number,
): number[] {
  const width = output === "all" ? outputs : 1;
  return value.slice(node * width, (node + 1) * width).map((entry) => entry * weight);
}
