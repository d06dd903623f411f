// The values of `multiStrategy`: a tree for each output, or one for all of them.
import type { GrownNodes, TreeRequest } from "@gbt/core/internal";
import type { Tree } from "@gbt/model";
import { checkFinite } from "./check-tree.js";
import { treeKeysOf } from "./feature-sampler.js";
import type { Gradients } from "./gradients.js";
import { contextOf, growerOf } from "./grower.js";
import { refreshedTrees } from "./refresh.js";
import { residentTrees } from "./resident-trees.js";
import type { Run } from "./rounds.js";
import { rowSamplerOf } from "./row-sampler.js";
import { sketchOf } from "./sketch.js";
import { VectorLeaves } from "./vector-leaves.js";

const { fround } = Math;

/**
 * Grows each round's trees with the run's split finder, and adds them to the training margins.
 * One that holds those elsewhere copies them back only if they are scored.
 */
export interface TreeMaker {
  /** By output, then by place in its forest. All are fitted to the gradients at the present margins. */
  round(round: number, eta: number): Promise<Tree[]>;
  close(): Promise<void>;
}

/**
 * Whatever else needs memory allocates before the grower, since the finder may take all that is left.
 * `ownsMargins` says that nothing else will change the training margins.
 */
export async function treeMakerOf(
  run: Run,
  gradients: Gradients,
  ownsMargins: boolean,
): Promise<TreeMaker> {
  if (run.plan.refreshed) return refreshedTrees(run, gradients, run.plan.refreshed);
  if (run.plan.vectorLeaves) return vectorTrees(run, gradients);
  return (ownsMargins && (await residentTrees(run, gradients))) || scalarTrees(run, gradients);
}

async function scalarTrees(run: Run, gradients: Gradients): Promise<TreeMaker> {
  const { outputs, method, settings } = run.plan;
  const { numParallelTree, seed } = settings;
  const leaves = method.leafFitter(run, gradients);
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

/** The grower settles only the splits, and tells each row's leaf. */
async function vectorTrees(run: Run, gradients: Gradients): Promise<TreeMaker> {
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

function addTrees(
  trees: Tree[],
  round: number,
  requests: readonly TreeRequest[],
  grown: readonly GrownNodes[],
): void {
  for (let i = 0; i < grown.length; i++)
    trees.push(checkFinite(Object.assign({ round, output: requests[i].output }, grown[i])));
}
