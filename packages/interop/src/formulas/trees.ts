// What every language needs to know of a tree's nodes.
import type { Model, Tree } from "@gbt/model";
import { type FeatureFormulas, MISSING_CODE } from "./features.js";

/** Values below the threshold go left. */
export interface NumericSplit<Term> {
  readonly term: Term;
  readonly threshold: number;
  readonly missingLeft: boolean;
}

/** The ascending codes go to that side, and all others to the other. */
export interface CodeSplit<Term> {
  readonly term: Term;
  readonly codes: readonly number[];
  readonly listsLeft: boolean;
}

/** By node; nothing at a leaf. */
export function splitsOf<Term>(
  tree: Tree,
  features: FeatureFormulas<Term>,
): (NumericSplit<Term> | CodeSplit<Term> | undefined)[] {
  const sets = new Map(tree.categories?.map((set) => [set.node, set]));
  const zeroIsMissing = new Set(tree.zeroIsMissing);
  return tree.feature.map((feature, node) => {
    if (feature < 0) return undefined;
    const missingLeft = tree.missingLeft[node] === 1;
    const set = sets.get(node);
    if (!set) {
      const term = zeroIsMissing.has(node) ? features.nonzero(feature) : features.value(feature);
      return { term, threshold: tree.threshold[node], missingLeft };
    }
    const listsLeft = set.side === "left";
    const codes = listsLeft === missingLeft ? [MISSING_CODE, ...set.codes] : set.codes;
    return { term: features.code(feature), codes, listsLeft };
  });
}

/** What a leaf adds to an output that its tree adds to, rounded as the model rounds it. */
export function leafValue(
  { rules, outputs }: Model,
  tree: Tree,
  node: number,
  output: number,
): number {
  const round = rules.precision === "float32" ? Math.fround : Number;
  const value = tree.value[tree.output === "all" ? node * outputs + output : node];
  return round(round(value) * round(tree.weight ?? 1));
}
