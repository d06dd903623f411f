// The tree maker for a finder whose device keeps the margins, takes the derivatives and draws the rows.
import type { GrownNodes, Leaf } from "@gbt/core";
import type {
  Accelerated,
  KeepsRounds,
  ResidentLoss,
  ResidentRounds,
  ResidentSearch,
} from "@gbt/core/internal";
import type { Tree } from "@gbt/model";
import { type Gradients, rowBitsOf } from "../gradients/gradients.js";
import { treeGrowth } from "../growing/grow.js";
import { contextOf, rulesOf, trainingRowsOf } from "../growing/grower.js";
import type { Run } from "../rows/run.js";
import { treeKeysOf } from "../sampling/feature-sampler.js";
import { uniformDrawsOf } from "../sampling/row-sampler.js";
import { checkFinite } from "./check-tree.js";
import type { TreeMaker } from "./tree-maker.js";

const { fround } = Math;

/** A grown tree whose values are still its weights, since its round's rate may not be known yet. */
interface UnscaledTree {
  readonly nodes: GrownNodes;
  readonly output: number;
  readonly addLeaves: ReturnType<ResidentSearch["endTree"]>;
}

/** Nothing if the finder has no such device, or if the run needs its rows' derivatives on the CPU. */
export async function residentTrees(
  run: Run,
  gradients: Gradients,
): Promise<TreeMaker | undefined> {
  const { outputs, settings, splitFinder, schedule, valid, metrics } = run.plan;
  const { numParallelTree, seed } = settings;
  const { residentRounds } = splitFinder.prepare as KeepsRounds;
  const loss = residentRounds && lossOf(run, gradients);
  const drawOf = uniformDrawsOf(settings);
  if (!loss || !drawOf) return undefined;
  const context = contextOf(run);
  const count = outputs * numParallelTree;
  const device = await residentRounds(trainingRowsOf(run), context, loss, count);
  if (!device) return undefined;
  const grow = treeGrowth(run.rows.features.length, rulesOf(run, false), context, false);
  const keysOf = treeKeysOf(seed);
  const scoresTraining = valid.length === 0 && metrics.length > 0;

  const growOne = async (search: ResidentSearch, round: number, index: number) => {
    const output = Math.floor(index / numParallelTree);
    const tree = await grow(search, { eta: 1, ...keysOf(round, index) }, (features, root) =>
      search.startTree(output, drawOf(round, index), features, root),
    );
    return { nodes: tree.finish(), output, addLeaves: search.endTree() };
  };

  const growRound = async (round: number): Promise<UnscaledTree[]> => {
    device.derive();
    const trees: UnscaledTree[] = [];
    while (trees.length < count) {
      const searches = device.searches.slice(0, count - trees.length);
      const growing = searches.map((search, i) => growOne(search, round, trees.length + i));
      trees.push(...(await Promise.all(growing)));
    }
    return trees;
  };

  /** The next round grows while the CPU scores this one. If training stops here, it is dropped. */
  let next: Promise<UnscaledTree[]> | undefined;
  return {
    async round(round, rate) {
      const grown = await (next ?? growRound(round));
      if (grown.some(({ nodes }) => Number.isNaN(nodes.cover[0])))
        await refuseDerivatives(device, gradients, round);
      const eta = fround(fround(rate) / numParallelTree);
      const trees = grown.map((tree) => settle(tree, round, eta));
      if (scoresTraining) await device.readMargins(gradients.margins);
      next = round < schedule.last ? growRound(round + 1) : undefined;
      next?.catch(() => {});
      return trees;
    },
    close: async () => device.close(),
  };
}

function lossOf({ rows, positive, position, plan }: Run, { margins }: Gradients) {
  const { objective, outputs, method, settings } = plan;
  const { formula, severalOutputs } = objective.gradients as Accelerated;
  const fitsLabels = rows.targets === (severalOutputs ? 1 : outputs) && !objective.appliesWeights;
  if (!formula || !fitsLabels || method.refitsLeaves) return undefined;
  return {
    formula,
    outputs,
    margins,
    labels: rows.labels,
    positiveLabel: positive,
    positiveFactor: fround(settings.scalePosWeight),
    rowBits: rowBitsOf(position.totalRows),
  } satisfies ResidentLoss;
}

/** The CPU gets the same derivatives, and says which row's is not finite. */
async function refuseDerivatives(
  device: ResidentRounds,
  gradients: Gradients,
  round: number,
): Promise<void> {
  await device.readMargins(gradients.margins);
  await gradients.derive(round);
}

/** Shrinks a tree's values, and adds its leaves to the margins. */
function settle({ nodes, output, addLeaves }: UnscaledTree, round: number, eta: number): Tree {
  // Adding zero turns −0, which a file cannot hold, into 0.
  const value = nodes.value.map((weight) => fround(weight * eta) + 0);
  const tree = checkFinite({ round, output, ...nodes, value });
  const leaves: Leaf[] = [];
  for (let node = 0; node < value.length; node++)
    if (nodes.left[node] < 0) leaves.push({ node, value: value[node] });
  addLeaves(leaves);
  return tree;
}
