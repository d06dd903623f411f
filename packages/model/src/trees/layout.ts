// The flat form of a model's trees, read by the TypeScript walker and by the prediction kernel.
// This file is compiled as AssemblyScript too, so it holds only constants.
//
// nodes    Int32, NODE_WORDS a node. Children are node indices in the whole forest. A leaf is its
//          own child on both sides, so a walk of the tree's full depth always ends on the leaf.
// numbers  Float64, one a node: a split's threshold.
// leaves   Float64: each leaf's values, tree weight included, from its node's DETAIL.
// sets     Int32, from a categorical node's DETAIL: the feature's levels, the number of listed
//          codes, then those codes, ascending.
// trees    Int32, TREE_WORDS a tree.

export const NODE_WORDS = 4;
export const LEFT = 0;
export const RIGHT = 1;
/** The feature, shifted left by FLAG_BITS, plus the flags below. */
export const RULE = 2;
export const DETAIL = 3;

export const FLAG_BITS = 4;
export const MISSING_RIGHT = 1;
export const CATEGORICAL = 2;
export const LISTED_RIGHT = 4;
export const ZERO_IS_MISSING = 8;

export const SET_LEVELS = 0;
export const SET_LENGTH = 1;
export const SET_CODES = 2;

export const TREE_WORDS = 4;
export const ROOT = 0;
export const DEPTH = 1;
/** The first output that the tree adds to, and how many. */
export const OUTPUT = 2;
export const WIDTH = 3;

/** The magnitude up to which ZERO_IS_MISSING applies: 1e-35 as a float32. */
export const ZERO_BAND = 1.0000000180025095e-35;

/** The rules for unseen categories, as the kernel is told them. */
export const UNSEEN_UNLISTED = 0;
export const UNSEEN_MISSING = 1;
export const UNSEEN_TRUNCATED = 2;
