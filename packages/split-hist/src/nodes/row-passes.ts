import type { CategorySet, Expansion, Leaf, TaskOf, TreeGradients } from "@gbt/core";
import type { BinnedFeature } from "../bins/bin-layout.js";
import type * as kernels from "../generated/kernels.js";

/** A split in terms of bin codes. */
export interface BinRule {
  readonly feature: BinnedFeature;
  readonly missingLeft: boolean;
  /** How many of a numeric feature's bins go left, or which categories go to which side. */
  readonly rule: number | CategorySet;
}

export interface NodeHistogram {
  readonly node: number;
  /** In the arena, with arbitrary contents. */
  readonly histogram: BigInt64Array;
}

export type BuildTask = TaskOf<typeof kernels.buildHistograms>;
export type SearchTask = Omit<TaskOf<typeof kernels.buildAndSearch>, keyof BuildTask>;

/**
 * Has each task that builds part of the histograms search that part too. It is called at most once,
 * with the features of each part, and gives what `buildAndSearch` needs besides for a task.
 */
export type SearchOffer = (
  parts: readonly (readonly number[])[],
) => (firstNode: number, endNode: number, part: number) => SearchTask;

/** All that hist does with this process's rows, wherever they are kept. */
export interface RowPasses {
  /** Puts every row in node 0. Until the next tree, only these features' entries need be right. */
  startTree(gradients: TreeGradients, features: readonly number[]): Promise<void>;
  /** Notes a split. Its rows need to have moved only once a child is counted or built. */
  split(nodes: Expansion, how: BinRule): void;
  /** Each node's rows that are summed; only for a process that is alone. Without it, the sibling with the smaller hessian is taken to have fewer. */
  count?(nodes: readonly number[]): Promise<number[]>;
  /** Replaces each histogram by the sums of its node's rows. It may take up the offer of `search`. */
  build(nodes: readonly NodeHistogram[], search?: SearchOffer): Promise<void>;
  /** As `SplitSearch.finishTree`. */
  addLeaves(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void>;
  close?(): Promise<void>;
}
