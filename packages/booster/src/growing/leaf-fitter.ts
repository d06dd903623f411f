import type { SplitSearch, TreeGradients, TreeRequest } from "@gbt/core";
import type { Gradients } from "../gradients/gradients.js";
import type { GrowingTree } from "./growing-tree.js";

/** Says what a tree's splits are fitted to, and what its leaves are worth. */
export interface LeafFitter {
  gradientsFor(output: number): TreeGradients | Promise<TreeGradients>;
  /** Settles a grown tree's leaves, and adds them to the training margins. */
  finish(tree: GrowingTree, search: SplitSearch, request: TreeRequest): Promise<void>;
}

/** XGBoost's leaves: each keeps the weight that its split was scored with. */
export function newtonLeaves(gradients: Gradients, outputs: number): LeafFitter {
  return {
    gradientsFor: (output) => gradients.scaled(output),
    finish: (tree, search, { output }) =>
      search.finishTree(tree.leaves(), gradients.margins, output, outputs),
  };
}
