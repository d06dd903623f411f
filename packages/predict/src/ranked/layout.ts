// Trees arranged for SIMD. This file is compiled as AssemblyScript too, so it holds only constants.
// All of it is one array of 32-bit words, and offsets count bytes from its start.
//
// Ranks. A cut list is up to CUT_LIST_LENGTH of one feature's thresholds, ascending; a feature with more
// has several. A value's rank is the number of those at or below it, less 128: a signed byte, so that one
// instruction compares sixteen rows. For a block of rows, each cut list fills two columns in scratch:
//
//     [ranks, with 127 for missing values][the same plus one, which takes missing values to −128]
//
// A split reads the column that sends missing values its way, and goes right above its limit.
// Splits that take zero for missing have cut lists of their own.
//
// Categories. A categorical feature's cut list fills the same room with a u16 a row: the code, or LISTED
// for a missing value, or one more for an unlisted one. A lookup serves up to 16 splits on one
// feature: its table has a u16 for each code, whose bits, from the top, are 1 where a split goes left.
// Before the first tree that needs it, it fills 16 columns, each negative where its split goes left.
// Those follow the cut lists' columns, and are used again once no later tree reads them.
//
// Trees. The top TOP_LEVELS levels are complete, padded with splits that never go right, and all
// their splits are tried for sixteen rows at once. That leads each row to one of FRONTIER nodes,
// from which it walks alone. A leaf is a node that leads to itself.

export const BLOCK_ROWS = 256;
export const CUT_LIST_LENGTH = 254;
export const RANK_BIAS = 128;
export const NEVER_RIGHT = 127;
export const LOOKUP_SPLITS = 16;
/** A table no longer than this is held in vectors. */
export const VECTOR_CODES = 16;
export const TOP_LEVELS = 5;
export const FRONTIER = 32;
/** The subtrees below the first two levels. */
export const PARTS = 4;

/** The forest record, at the start. */
export const FOREST_CUT_LISTS = 0;
export const FOREST_CUT_LIST_COUNT = 1;
/** The offset of a word per feature, and one more: the index of its first cut list. */
export const FOREST_FIRST_CUT_LISTS = 2;
export const FOREST_TREES = 3;
export const FOREST_TREE_COUNT = 4;
/** 1 if leaves and margins are float64, and 0 if float32. */
export const FOREST_WIDE = 5;
/** The rule for unseen categories, as `walkRows` is told it. */
export const FOREST_UNSEEN = 6;
export const FOREST_WORDS = 7;

/**
 * A cut list record. CUTS is the offset of its float32 thresholds, padded with NaN to whole groups of
 * FAN_OUT. If it has more than one group, the last threshold of each comes first, as a group itself.
 */
export const CUT_LIST_FEATURE = 0;
export const CUT_LIST_CUTS_AT = 1;
export const CUT_LIST_INDEXED = 2;
/** Magnitudes up to this float32 count as missing. It is −1 if none does. */
export const CUT_LIST_ZERO_BAND = 3;
/** For a categorical feature: its levels, and a number above 0 and above every code that a split lists. */
export const CUT_LIST_LEVELS = 4;
export const CUT_LIST_LISTED = 5;
export const CUT_LIST_WORDS = 6;
export const FAN_OUT = 16;

/** A lookup record. CODES and COLUMNS are offsets among the columns. */
export const LOOKUP_CODES = 0;
export const LOOKUP_TABLE = 1;
export const LOOKUP_TABLE_LENGTH = 2;
export const LOOKUP_COLUMNS = 3;
export const LOOKUP_WORDS = 4;

/** A tree record. NODES is the offset of FRONTIER top nodes, from 1 as in a heap, then its other nodes. */
export const TREE_NODES = 0;
/** How far beyond each of those other nodes its value lies, and each further value beyond that. */
export const TREE_VALUES = 1;
/** The levels below the top. */
export const TREE_STEPS = 2;
/** The first output that it adds to, and how many. */
export const TREE_OUTPUT = 3;
export const TREE_WIDTH = 4;
/** The offset of the lookups that it is the first to need, and their number. */
export const TREE_LOOKUPS = 5;
export const TREE_LOOKUP_COUNT = 6;
export const TREE_WORDS = 7;

/**
 * A node is its column's offset in scratch, then a word that depends on where it is.
 * In the top: a byte for its limit.
 * Below: 256 × (the nodes from itself to its left child) + 255 − its limit. Adding a rank carries
 * into the first term exactly when the row goes right.
 */
export const NODE_BYTES = 8;
