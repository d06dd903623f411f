// The memory of the SHAP kernels. This file is compiled as AssemblyScript too, so it holds only
// constants. A record is a run of 32-bit words.
//
// A tree is a list of splits, each after the one above it. The edges of split k are numbered 2k + 1
// (left) and 2k + 2 (right), and edge 0 leads to the root. A tree with vector leaves is listed once
// for each output.

/** A tree record. */
export const TREE_SPLITS = 0;
export const TREE_COUNT = 1;
export const TREE_OUTPUT = 2;
/** The address of its points of integration, in groups of eight float32: four points, then their weights. */
export const TREE_POINTS = 3;
export const TREE_GROUPS = 4;
/** The address and the number of the different features that it splits on. */
export const TREE_FEATURES = 5;
export const TREE_FEATURE_COUNT = 6;
export const TREE_WORDS = 7;
export const GROUP_POINTS = 4;

/** A split record. NODE is its index in the forest that @gbt/model lays out. */
export const SPLIT_NODE = 0;
/** The edge that leads to it, and the nearest one above that tests the same feature; or 0. */
export const SPLIT_EDGE = 1;
export const SPLIT_SAME = 2;
/** Its feature's position among the tree's. */
export const SPLIT_SLOT = 3;
/** Float32: the product of the shares of cover along the edges above that test its feature. */
export const SPLIT_SHARE_ABOVE = 4;
/** Two float32 each, for the left edge and the right: its share of the cover, and its leaf's value or 1. */
export const SPLIT_SHARES = 5;
export const SPLIT_FACTORS = 7;
export const SPLIT_WORDS = 9;

/** What a task's work area needs for each split of the largest tree, and once more. */
export const WORK_BYTES = 288;
