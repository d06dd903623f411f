// A tree as a CASE. Only the shallower side of each split is nested, so the nesting is at most log₂ of its leaves.
// Where an engine allows less, one CASE takes several levels, with their tests joined by AND.
import { shortestFloat32 } from "@gbt/core";
import type { Model, Tree } from "@gbt/model";
import type { FeatureFormulas } from "../formulas/features.js";
import { type CodeSplit, type NumericSplit, splitsOf } from "../formulas/trees.js";
import { literal } from "./arithmetic.js";
import type { Dialect } from "./dialect.js";
import type { Steps } from "./steps.js";
import { caseOf, type Sql } from "./syntax.js";

export interface TreeContext {
  readonly model: Model;
  readonly dialect: Dialect;
  readonly steps: Steps;
  readonly features: FeatureFormulas<Sql>;
}

/** `leaf` gives a leaf's result. */
export function treeSql(context: TreeContext, tree: Tree, leaf: (node: number) => Sql): Sql {
  const { left, right } = tree;
  const splits = splitsOf(tree, context.features);
  const nesting = nestingOf(tree);
  const from = (top: number, cases: number): Sql => {
    const branches: [Sql, Sql][] = [];
    // Each of the CASEs that are left takes an equal share of the nesting.
    const mostInside = nesting[top] - Math.ceil(nesting[top] / cases);
    /** Adds the branches of a node that rows reach by these tests, and gives the result for the rest of those rows. */
    const descend = (start: number, tests: readonly Sql[]): Sql => {
      let node = start;
      for (let split = splits[node]; split; split = splits[node]) {
        const lead = nesting[right[node]] - nesting[left[node]];
        // Where it makes no difference, NULL falls through to the other side without a test.
        const takesLeft = lead === 0 ? !tree.missingLeft[node] : lead > 0;
        const path = [
          ...tests,
          "codes" in split
            ? codeTest(context, split, takesLeft)
            : numericTest(context, split, takesLeft),
        ];
        const side = (takesLeft ? left : right)[node];
        const result = nesting[side] > mostInside ? descend(side, path) : from(side, cases - 1);
        branches.push([allOf(path), result]);
        node = (takesLeft ? right : left)[node];
      }
      return leaf(node);
    };
    const otherwise = descend(top, []);
    return caseOf(branches, otherwise);
  };
  return from(0, context.dialect.mostNesting);
}

function allOf(tests: readonly Sql[]): Sql {
  return tests.length === 1 ? tests[0] : tests.map((test) => `(${test})`).join(" AND ");
}

/** For each node, how many CASEs its expression nests: its Strahler number. */
function nestingOf({ left, right }: Tree): number[] {
  const order = [0];
  for (const node of order) if (left[node] >= 0) order.push(left[node], right[node]);
  const nesting = left.map(() => 0);
  for (const node of order.reverse()) {
    if (left[node] < 0) continue;
    const [a, b] = [nesting[left[node]], nesting[right[node]]];
    nesting[node] = a === b ? a + 1 : Math.max(a, b);
  }
  return nesting;
}

function codeTest(
  { dialect, steps }: TreeContext,
  { term, codes, listsLeft }: CodeSplit<Sql>,
  left: boolean,
): Sql {
  const code = steps.keep(`CAST(${steps.known(term)} AS integer)`);
  if (codes.length === 1) return `${code} ${listsLeft === left ? "=" : "<>"} ${codes[0]}`;
  const isListed = codes.length > 0 ? dialect.among(code, codes) : `${code} IS NULL`;
  return listsLeft === left ? isListed : `NOT ${isListed}`;
}

function numericTest(
  { model, dialect, steps }: TreeContext,
  split: NumericSplit<Sql>,
  left: boolean,
): Sql {
  const value = steps.keep(split.term);
  const threshold =
    model.rules.precision === "float32" ? shortThreshold(split.threshold) : split.threshold;
  const test = `${value} ${left ? "<" : ">="} ${literal(dialect, threshold)}`;
  return split.missingLeft === left ? `${test} OR ${value} IS NULL` : test;
}

/** A short decimal that divides float32 values as the threshold does: no larger, and above the float32 before it. */
function shortThreshold(given: number): number {
  const threshold = Math.fround(given);
  const shortest = shortestFloat32(threshold);
  if (shortest <= threshold) return shortest;
  return Number((threshold - Math.abs(threshold) * 2 ** -25).toPrecision(9));
}
