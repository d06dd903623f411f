// A round that grows nothing: it takes a model's trees of that round, and fits their leaves again.
import { GbtError, type Regularisation, showOption } from "@gbt/core";
import type { Model, Tree } from "@gbt/model";
import type { Gradients } from "../gradients/gradients.js";
import { stepDivisorOf } from "../growing/first-order.js";
import { contextOf } from "../growing/grower.js";
import { leafWeight } from "../growing/leaf-weights.js";
import { coversOf, VectorLeaves } from "../growing/vector-leaves.js";
import { HeldMargins } from "../rows/held-margins.js";
import type { Run } from "../rows/run.js";
import type { TreeMaker } from "./tree-maker.js";

const { fround } = Math;

/** Every row counts, since sampling serves to vary the splits. A leaf that no row reaches is worth 0. */
export function refreshedTrees(run: Run, gradients: Gradients, model: Model): TreeMaker {
  const { rows, plan, executor } = run;
  const { outputs, method, objective } = plan;
  const context = contextOf(run);
  const plain = { ...rows, baseMargins: undefined };
  const reached = new HeldMargins(plain, [0], "float64", executor, model.rules);
  const fitters = new Map<number, VectorLeaves>();
  const byRound: Tree[][] = [];
  for (const tree of model.trees) {
    checkOrder(tree);
    const width = tree.output === "all" ? outputs : 1;
    if (!fitters.has(width))
      fitters.set(width, new VectorLeaves(rows.rows, width, gradients, context));
    byRound[tree.round] ??= [];
    byRound[tree.round].push(tree);
  }
  const divisor = method.refitsLeaves ? stepDivisorOf(objective, outputs) : 1;

  async function refitted({ weight: _, ...tree }: Tree, eta: number): Promise<Tree> {
    const { output, left } = tree;
    const [first, width] = output === "all" ? [0, outputs] : [output, 1];
    const nodes = reached.margins.fill(0);
    await reached.add([{ ...tree, output: 0, value: [...left.keys()] }]);
    const fitter = fitters.get(width) as VectorLeaves;
    fitter.place(nodes);
    const drawn = output === "all" ? gradients.allScaled() : gradients.scaled(output);
    const sums = await fitter.sumsOf(tree, drawn);
    const cover = coversOf(sums, left.length);
    for (let hess = 1; hess < sums.length; hess += 2) sums[hess] *= divisor;
    // Adding zero turns −0, which a file cannot hold, into 0.
    const value = fitter.weightsOf(tree, sums).map((weight) => fround(weight * eta) + 0);
    const { margins } = gradients;
    for (let row = 0; row < nodes.length; row++)
      for (let k = 0; k < width; k++)
        margins[row * outputs + first + k] += value[nodes[row] * width + k];
    return { ...tree, value, cover, gain: gainsOf(tree, sums, context.regularisation) };
  }

  return {
    async round(round, rate) {
      await gradients.derive(round);
      const trees: Tree[] = [];
      for (const tree of byRound[round]) {
        const forest = byRound[round].filter(({ output }) => output === tree.output);
        trees.push(await refitted(tree, fround(fround(rate) / forest.length)));
      }
      return trees;
    },
    close: async () => {},
  };
}

function checkOrder({ left, right, round }: Tree): void {
  if (left.every((child, node) => child < 0 || (child > node && right[node] > node))) return;
  throw new GbtError(
    "UNSUPPORTED",
    `A tree of round ${round} of ${showOption("initModel")} lists a node before its parent, as pruning can leave it, so it cannot be refreshed. Add rounds instead.`,
  );
}

/** What each split gains on these rows, or 0 if it loses. */
function gainsOf({ left, right }: Tree, sums: Float64Array, penalties: Regularisation): number[] {
  const { lambda, alpha } = penalties;
  const fields = sums.length / left.length;
  const scoreOf = (node: number): number => {
    let score = 0;
    for (let at = node * fields; at < (node + 1) * fields; at += 2) {
      const [grad, hess] = [sums[at], sums[at + 1]];
      const weight = leafWeight(grad, hess, penalties);
      score -= weight * (2 * grad + (hess + lambda) * weight) + 2 * alpha * Math.abs(weight);
    }
    return score;
  };
  return left.map((child, node) =>
    child < 0 ? 0 : Math.max(0, scoreOf(child) + scoreOf(right[node]) - scoreOf(node)),
  );
}
