// The records through which every finder's kernels score splits. This file is compiled as
// AssemblyScript too, so it holds only constants.

/** A pair, or an entry of a histogram: the i64 sums of gradients and of hessians. */
export const ENTRY_BYTES = 16;

/** The rules record, of float64 values. A unit is what an integer sum of 1 stands for. */
export const RULE_GRAD_UNIT = 0;
export const RULE_HESS_UNIT = 1;
export const RULE_LAMBDA = 2;
export const RULE_ALPHA = 3;
export const RULE_MAX_DELTA_STEP = 4;
export const RULE_MIN_CHILD_WEIGHT = 5;
export const RULE_MIN_GAIN = 6;
export const RULE_MAX_CAT_TO_ONEHOT = 7;
export const RULE_MAX_CAT_THRESHOLD = 8;
/** The address of a signed byte per feature, its monotone direction; or 0 if none has one. */
export const RULE_MONOTONE = 9;
export const RULE_PRECISE = 10;
export const RULE_EXTRA_TREES = 11;
export const RULE_MIN_DATA_IN_LEAF = 12;
/** 1 if the next three apply. */
export const RULE_SMOOTHS = 13;
export const RULE_CAT_SMOOTH = 14;
export const RULE_CAT_L2 = 15;
export const RULE_MIN_DATA_PER_GROUP = 16;
/** The low bits of a hessian sum that count its rows, or 0; and the sum from which they need no counting. */
export const RULE_COUNT_MASK = 17;
export const RULE_ENOUGH_ROWS = 18;
/** The outputs that a tree is fitted to. With several, the address of their two units each. */
export const RULE_OUTPUTS = 19;
export const RULE_OUTPUT_UNITS = 20;
/** Where in a result record the outputs' sums go, in bytes; or 0 if they are not wanted. */
export const RULE_OUTPUT_SUMS = 21;
export const RULE_FIELDS = 22;

/** A result record, of float64 values: the best split found. FEATURE is −1 if there is none. */
export const RESULT_FEATURE = 0;
export const RESULT_GAIN = 1;
export const RESULT_MISSING_LEFT = 2;
export const RESULT_LEFT_GRAD = 3;
export const RESULT_LEFT_HESS = 4;
export const RESULT_RIGHT_GRAD = 5;
export const RESULT_RIGHT_HESS = 6;
/** How many bins go left; for a categorical feature, how many codes follow from RESULT_CODES. */
export const RESULT_COUNT = 7;
export const RESULT_LISTED_RIGHT = 8;
/** Whether missing values of the feature add to the node's sums. */
export const RESULT_MET_MISSING = 9;
/** Two fields: the left side's sums as i64. */
export const RESULT_LEFT_SUMS = 10;
export const RESULT_EXTRA_LAMBDA = 12;
/** Here the record turns to u16 values, in any order. */
export const RESULT_CODES = 13;
/** In place of codes, after a scan of sorted columns: the values beside the cut, or NaN for none. */
export const RESULT_BELOW = 13;
export const RESULT_ABOVE = 14;
