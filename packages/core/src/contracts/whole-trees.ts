// How the booster asks for finished trees: of its own growing loop, or of a finder that can do the
// same faster.
import type { CategorySet, FinderContext, TrainingRows, TreeGradients } from "./split-finder.js";

/** Features are sampled for the tree, from those for each level, and from those for each node. */
type BySampling<Value> = Readonly<Record<"tree" | "level" | "node", Value>>;

/** What holds for every tree of a run. */
export interface GrowthRules {
  /** The greatest depth, or Infinity. */
  readonly maxDepth: number;
  /** The most leaves, or Infinity. */
  readonly maxLeaves: number;
  /** Whether to split the leaf of the highest gain next, instead of a whole level. */
  readonly leafWise: boolean;
  /** A split that gains less is not made. */
  readonly gamma: number;
  /** Each sample keeps so many features: those with the lowest draws. */
  readonly featureCounts: BySampling<number>;
  /** With these, which are positive and at most 1, a draw u counts as −ln u ÷ its feature's weight. */
  readonly featureWeights?: readonly number[];
  /** Whether a leaf adds its node's number to the margins, in place of its value. */
  readonly numbersLeaves: boolean;
  /** A node may use the features on its path, and those of any group that holds them all. */
  readonly interactions?: readonly ReadonlySet<number>[];
}

/** One tree to grow. */
export interface TreeRequest {
  /** What it is fitted to. */
  readonly gradients: TreeGradients;
  /** The margin that its leaves are added to. */
  readonly output: number;
  /** The learning rate, a float32. */
  readonly eta: number;
  /** A sample's key is one of these, extended as by `randomKey`'s path: by 0, the depth, or the node's number. */
  readonly featureKeys: BySampling<number>;
  /** Extended by a node's number, it is that node's key for `extraTrees`. */
  readonly thresholdKey: number;
}

/** The arrays of a model's `Tree`. */
export interface GrownNodes {
  /** Each node's left child, or −1 for a leaf. Children take the next two numbers as their parent is split. */
  readonly left: readonly number[];
  /** Its right child, or −1. */
  readonly right: readonly number[];
  /** The feature that it is split on, or −1. */
  readonly feature: readonly number[];
  /** Values below it go left. 0 for a leaf or a split of categories. */
  readonly threshold: readonly number[];
  /** 1 if missing values go left, and otherwise 0. */
  readonly missingLeft: readonly number[];
  /** Its weight times the learning rate, as a float32. */
  readonly value: readonly number[];
  /** Its split's gain, or 0. */
  readonly gain: readonly number[];
  /** Its rows' hessian sum. */
  readonly cover: readonly number[];
  /** The splits of categories, by ascending node, if there are any. */
  readonly categories?: readonly (CategorySet & { readonly node: number })[];
}

/** Gives finished trees. The booster's growing loop is one, over any `SplitSearch`. */
export interface TreeGrower {
  /** The most trees to ask for at once. */
  readonly batchSize: number;
  /** Grows trees of different outputs, and adds their leaves to the row-major margins. */
  grow(requests: readonly TreeRequest[], margins: Float32Array): Promise<GrownNodes[]>;
  /** Called once when the run ends, however it ends. */
  close?(): Promise<void>;
}

/**
 * Hangs on a finder's `prepare`, so a finder copied with another `prepare` loses it. It gives the
 * trees that the growing loop would, bit for bit, or nothing for data that it does not suit.
 */
export interface GrowsWholeTrees {
  /** Tried before `prepare`. A row has `outputs` margins in the array that the leaves are added to. */
  readonly wholeTrees?: (
    data: TrainingRows,
    context: FinderContext,
    rules: GrowthRules,
    outputs: number,
  ) => Promise<TreeGrower> | undefined;
}
