// A tree for each output.
import type { GrownNodes, TreeRequest } from "@gbt/core";
import type { Tree } from "@gbt/model";
import type { Gradients } from "../gradients/gradients.js";
import { FirstOrderLeaves } from "../growing/first-order.js";
import { contextOf, growerOf } from "../growing/grower.js";
import { type LeafFitter, newtonLeaves } from "../growing/leaf-fitter.js";
import type { Run } from "../rows/run.js";
import { treeKeysOf } from "../sampling/feature-sampler.js";
import { rowSamplerOf } from "../sampling/row-sampler.js";
import { checkFinite } from "./check-tree.js";
import type { TreeMaker } from "./tree-maker.js";

const { fround } = Math;

/** By the value of `boosting`. */
const LEAF_FITTERS = {
  newton: ({ plan }, gradients) => newtonLeaves(gradients, plan.outputs),
  gradient: ({ rows, plan, executor }, gradients) =>
    new FirstOrderLeaves(rows.rows, gradients, plan, executor),
} satisfies Record<string, (run: Run, gradients: Gradients) => LeafFitter>;

export async function scalarTrees(run: Run, gradients: Gradients): Promise<TreeMaker> {
  const { outputs, settings } = run.plan;
  const { numParallelTree, seed } = settings;
  const leaves: LeafFitter = LEAF_FITTERS[settings.boosting](run, gradients);
  const sampler = rowSamplerOf(run, gradients, 1);
  const grower = await growerOf(run, gradients, contextOf(run), {
    numbersLeaves: false,
    margins: outputs,
    finish: (...tree) => leaves.finish(...tree),
  });
  const keysOf = treeKeysOf(seed);
  const count = outputs * numParallelTree;
  // A forest's trees add to one margin, and must do so in their order.
  const batchSize = numParallelTree > 1 ? 1 : grower.batchSize;

  return {
    async round(round, rate) {
      await gradients.derive(round);
      const eta = fround(fround(rate) / numParallelTree);
      const trees: Tree[] = [];
      let requests: TreeRequest[] = [];
      for (let index = 0; index < count; index++) {
        const output = Math.floor(index / numParallelTree);
        const drawn = await sampler.sample(await leaves.gradientsFor(output), round, index);
        const { featureKeys, thresholdKey } = keysOf(round, index);
        requests.push({ gradients: drawn, output, eta, featureKeys, thresholdKey });
        if (requests.length < batchSize && index + 1 < count) continue;
        addTrees(trees, round, requests, await grower.grow(requests, gradients.margins));
        requests = [];
      }
      return trees;
    },
    close: async () => grower.close?.(),
  };
}

function addTrees(
  trees: Tree[],
  round: number,
  requests: readonly TreeRequest[],
  grown: readonly GrownNodes[],
): void {
  for (let i = 0; i < grown.length; i++)
    trees.push(checkFinite(Object.assign({ round, output: requests[i].output }, grown[i])));
}
