// What the ranking kernel shares with script. This file is compiled as AssemblyScript too, so it
// holds only constants.

/** Keeps the division by a difference of scores finite. */
export const SCORE_FLOOR = 0.01;
export const MIN_CURVATURE = 1e-16;

/** How a pair is weighed. */
export const EQUALLY = 0;
export const BY_NDCG = 1;
export const BY_PRECISION = 2;

/** The rows of a group that scratch has room for. */
export const MAX_GROUP_ROWS = 16384;

/** A group's record is so many float64. */
export const GROUP_FIELDS = 4;
export const FIRST_ROW = 0;
export const ROWS = 1;
export const WEIGHT = 2;
/** The best discounted cumulative gain, under BY_NDCG. */
export const IDEAL = 3;
