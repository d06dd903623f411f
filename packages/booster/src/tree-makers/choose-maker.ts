import type { Gradients } from "../gradients/gradients.js";
import type { Run } from "../rows/run.js";
import { refreshedTrees } from "./refresh.js";
import { residentTrees } from "./resident-trees.js";
import { scalarTrees } from "./scalar-trees.js";
import type { TreeMaker } from "./tree-maker.js";
import { vectorTrees } from "./vector-trees.js";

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
