// The memory of sorted columns. This file is compiled as AssemblyScript too, so it holds only
// constants. A record is a run of 32-bit words.
//
// Items. Each stored value is an item of two words: a key, then its row. Keys number the different
// values of all features in one ascending sequence, feature by feature, so the items of
//
//     row 0: (a = 7, b = 2)    row 1: (a = 5)    row 2: (a = 7)
//
// are (key 0, row 1) (key 1, row 0) (key 1, row 2) (key 5, row 0), and a table gives each key's value.
// A feature keeps room for a key per item and SPARE_KEYS more: one for zero, where absent entries
// are zeros, and one after its last value, for stored NaN. Absent entries have no item.
//
// Shards. The items are cut, between features, into shards: the units of work for threads. In each
// shard a node owns one range of items, still in key order, because splits partition them stably.
// The root's ranges are in the sorted items, which never change; the others are in a working copy.
// Shard 0 is the rows themselves: one item for each, whose key means nothing.

export const ITEM_WORDS = 2;
export const SPARE_KEYS = 2;

/** A column record. One more follows the last feature's, to give its ends. */
export const COLUMN_FIRST_KEY = 0;
/** The address of its first sorted item. */
export const COLUMN_ITEMS = 1;
/** How many different values it has, an absent zero included. */
export const COLUMN_DISTINCT = 2;
export const COLUMN_HAS_MISSING = 3;
/** The key that its absent entries would have, if they are zeros and it has any. Otherwise NO_KEY. */
export const COLUMN_ZERO_KEY = 4;
/** The categories of a categorical feature; otherwise 0. */
export const COLUMN_LEVELS = 5;
/**
 * The address of a count and then as many ascending float32 cuts: a split must separate values
 * below a cut from those at or above it. 0 allows a split between any two values.
 */
export const COLUMN_CUTS = 6;
export const COLUMN_WORDS = 7;
export const NO_KEY = 0x7fffffff;

/** The table record: the addresses of what all kernels share. */
export const TABLE_COLUMNS = 0;
export const TABLE_FEATURES = 1;
/** A float32 per key. */
export const TABLE_VALUES = 2;
/** Two i64 per row: its gradient and hessian in this tree. */
export const TABLE_PAIRS = 3;
/** A byte per row: 1 if the split being applied sends it right. */
export const TABLE_SIDES = 4;
export const TABLE_WORDS = 5;

/** A node record. TOTAL is two i64, the sum of its rows' pairs. */
export const NODE_TOTAL = 0;
/** A float64: the highest bar that any shard has reached. Sharing it saves time, and no more. */
export const NODE_BAR = 4;
/** The bounds on its leaf weights, as float32. */
export const NODE_LOWER = 6;
export const NODE_UPPER = 7;
/** The address of a byte per feature, 0 if it is not allowed; or 0 to allow all. */
export const NODE_MASK = 8;
/** For drawing its candidates. */
export const NODE_KEY = 9;
/** Two words per shard: the addresses where its items start and end. */
export const NODE_RANGES = 10;
export const RANGE_WORDS = 2;

/** A route record: a split to apply. The first three are addresses of node records. */
export const ROUTE_NODE = 0;
export const ROUTE_LEFT = 1;
export const ROUTE_RIGHT = 2;
export const ROUTE_FEATURE = 3;
export const ROUTE_SHARD = 4;
/** A float32. */
export const ROUTE_THRESHOLD = 5;
/** For a categorical feature, the address of a byte per code, 1 if it goes right. Otherwise 0. */
export const ROUTE_SIDES = 6;
export const ROUTE_MISSING_RIGHT = 7;
export const ROUTE_WORDS = 8;
