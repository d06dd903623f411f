// How the booster asks for finished trees: of its own growing loop, or of a finder that can do the
// same faster.
import type { CategorySet, FinderContext, TrainingRows, TreeGradients } from "./split-finder.js";

/** Features are sampled for the tree, from those for each level, and from those for each node. */
type BySampling<Value> = Readonly<Record<"tree" | "level" | "node", Value>>;

/** What holds for every tree of a run. */
export interface GrowthRules {
  /** Either may be Infinity. */
  readonly maxDepth: number;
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

export interface TreeRequest {
  readonly gradients: TreeGradients;
  /** The margin that its leaves are added to. */
  readonly output: number;
  /** A float32. */
  readonly eta: number;
  /** `extendKey` turns these into the keys of the draws: with 0, the depth, and the node's number. */
  readonly featureKeys: BySampling<number>;
  /** Extended by a node's number, it is that node's key for `extraTrees`. */
  readonly thresholdKey: number;
}

/** The arrays of a model's `Tree`. */
export interface GrownNodes {
  readonly left: readonly number[];
  readonly right: readonly number[];
  readonly feature: readonly number[];
  readonly threshold: readonly number[];
  readonly missingLeft: readonly number[];
  readonly value: readonly number[];
  readonly gain: readonly number[];
  readonly cover: readonly number[];
  readonly categories?: readonly (CategorySet & { readonly node: number })[];
}

export interface TreeGrower {
  /** The most trees to ask for at once. */
  readonly batchSize: number;
  /** Grows trees of different outputs, and adds their leaves to the row-major margins. */
  grow(requests: readonly TreeRequest[], margins: Float32Array): Promise<GrownNodes[]>;
  close?(): Promise<void>;
}

/**
 * Hangs on a finder's `prepare`, so a finder copied with another `prepare` loses it. It gives the
 * trees that the growing loop would, bit for bit, or nothing for data that it does not suit.
 */
export interface GrowsWholeTrees {
  readonly wholeTrees?: (
    data: TrainingRows,
    context: FinderContext,
    rules: GrowthRules,
    outputs: number,
  ) => Promise<TreeGrower> | undefined;
}
