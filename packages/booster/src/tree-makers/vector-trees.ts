import type { Tree } from "@gbt/model";
import type { Gradients } from "../gradients/gradients.js";
import { contextOf, growerOf } from "../growing/grower.js";
import { VectorLeaves } from "../growing/vector-leaves.js";
import type { Run } from "../rows/run.js";
import { treeKeysOf } from "../sampling/feature-sampler.js";
import { rowSamplerOf } from "../sampling/row-sampler.js";
import { sketchOf } from "../sampling/sketch.js";
import { checkFinite } from "./check-tree.js";
import type { TreeMaker } from "./tree-maker.js";

const { fround } = Math;

/** The grower settles only the splits, and tells each row's leaf. */
export async function vectorTrees(run: Run, gradients: Gradients): Promise<TreeMaker> {
  const { outputs, searchedOutputs, settings } = run.plan;
  const { numParallelTree, seed } = settings;
  const context = contextOf(run);
  const leaves = new VectorLeaves(run.rows.rows, outputs, gradients, context);
  const sampler = rowSamplerOf(run, gradients, outputs);
  const sketch = sketchOf(run, gradients);
  // A mixture of the outputs has no direction to keep, so only the leaves are then constrained.
  const monotone = searchedOutputs === outputs ? context.monotone : undefined;
  const grower = await growerOf(
    run,
    gradients,
    { ...context, monotone },
    {
      numbersLeaves: true,
      margins: 1,
      finish: (tree, search) => search.finishTree(tree.leafNumbers(), leaves.rowLeaves, 0, 1),
    },
  );
  const keysOf = treeKeysOf(seed);

  return {
    async round(round, rate) {
      await gradients.derive(round);
      const eta = fround(fround(rate) / numParallelTree);
      const trees: Tree[] = [];
      for (let index = 0; index < numParallelTree; index++) {
        const drawn = await sampler.sample(gradients.allScaled(), round, index);
        const searched = await sketch(drawn, round, index);
        const request = { gradients: searched, output: 0, eta, ...keysOf(round, index) };
        leaves.clear();
        const [shape] = await grower.grow([request], leaves.rowLeaves);
        trees.push(checkFinite({ round, output: "all", ...(await leaves.fit(shape, drawn, eta)) }));
      }
      return trees;
    },
    close: async () => grower.close?.(),
  };
}
