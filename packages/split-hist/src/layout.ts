// The memory that the driver and the kernels share. This file is compiled as AssemblyScript too, so
// it holds only constants. A record is a run of 32-bit words unless it says otherwise.
//
// Bins. Rows are cut into pages. Within a page, features are stored in groups, one group after
// another; a group takes one four-byte cell a row, holding four one-byte codes or two two-byte ones:
//
//     page 0: [group 0: cell of row 0, row 1, …][group 1: row 0, row 1, …]…   page 1: …
//
// So one load brings a row's codes for four features, whose histograms fit the L1 cache together,
// and routing rows by one feature reads only its group. Code BINS means missing.
//
// Row copy. Made when deep trees first need it: each row's cells side by side, group 0 first,
// DATA_ROW_BYTES a row.
//
// Order. Each page has a u16 per row: its row numbers, arranged so that each node's are adjacent:
// its drawn rows, which alone are summed, and then the rest. Both ascend. A node has a range per page.
//
// Histogram. BINS + 1 entries a feature, each the i64 sums of gradients and of hessians. For a tree
// that is fitted to several outputs, that is one plane, and each output has its own, one after another.

export const CELL_BYTES = 4;
/** Pages hold whole cache lines of row numbers. */
export const PAGE_ROW_MULTIPLE = 32;
/** The rows gathered at a time for building histograms. */
export const TILE_ROWS = 16_384;

/** A range record, in rows of its page's order. */
export const RANGE_START = 0;
export const RANGE_DRAWN_END = 1;
export const RANGE_END = 2;
export const RANGE_WORDS = 3;

/** The data record: where the binned rows are. */
/** The address of a word per page: its address. */
export const DATA_PAGES = 0;
export const DATA_ORDER = 1;
export const DATA_PAGE_ROWS = 2;
/** The address of 256 byte shuffles. Shuffle m moves the u16 lanes whose bit is set in m to the front. */
export const DATA_SHUFFLES = 3;
export const DATA_ROW_COPY = 4;
export const DATA_ROW_BYTES = 5;
export const DATA_WORDS = 6;

/** A feature record. COLUMN is its first code's offset in a page, ENTRIES in a histogram. */
export const FEATURE_COLUMN = 0;
export const FEATURE_CODE_BYTES = 1;
export const FEATURE_ENTRIES = 2;
export const FEATURE_BINS = 3;
export const FEATURE_CATEGORICAL = 4;
/**
 * While binning: the address of its cuts as a search tree, and the tree's levels. Level l holds
 * FAN_OUT^(l + 1) float32 values: the last cut of each equal run of bins, or infinity.
 */
export const FEATURE_CUT_TREE = 5;
export const FEATURE_CUT_LEVELS = 6;
export const FEATURE_WORDS = 7;
export const FAN_OUT = 16;

/** A survey record: what one pass has learned of a feature. LARGEST is a float32. */
export const SURVEY_DISTINCT = 0;
export const SURVEY_MISSING = 1;
export const SURVEY_LARGEST = 2;
/** The highest hash that its set of distinct values takes; 0 to take none. See value-sketch.ts. */
export const SURVEY_CEILING = 3;
export const SURVEY_WORDS = 4;
export const HASH_MULTIPLIER_A = 0x7feb352d;
export const HASH_MULTIPLIER_B = 0x2c1b3c6d;

/** A sweep record: one loop over gathered rows, for a whole group of four features or for one. */
export const SWEEP_KIND = 0;
/** Its first code's offset in a page, and in a row of the row copy. */
export const SWEEP_COLUMN = 1;
export const SWEEP_IN_ROW = 2;
/** The histogram offset just past its last feature. */
export const SWEEP_END = 3;
/** Four words: each feature's histogram offset. */
export const SWEEP_ENTRIES = 4;
export const SWEEP_WORDS = 8;
/** A sweep's kind is the bytes of a cell that it reads: one code of either size, or all four. */
export const WHOLE_GROUP = 4;

/** A build record: a node whose histogram is to be summed from its rows. */
export const BUILD_RANGES = 0;
export const BUILD_HISTOGRAM = 1;
export const BUILD_WORDS = 2;

/** A route record: a split to apply, or (with FEATURE 0) a leaf. The values are float32. */
export const ROUTE_RANGES = 0;
export const ROUTE_RIGHT_RANGES = 1;
export const ROUTE_FEATURE = 2;
/** For a numeric feature, the codes that go right: RIGHT_COUNT of them from FIRST_RIGHT on. */
export const ROUTE_FIRST_RIGHT = 3;
export const ROUTE_RIGHT_COUNT = 4;
/** For a categorical one, the address of a byte per code, 1 if it goes right. Otherwise 0. */
export const ROUTE_SIDES = 5;
export const ROUTE_LEFT_VALUE = 6;
export const ROUTE_RIGHT_VALUE = 7;
export const ROUTE_WORDS = 8;

/** A query record: a node to search. With a SIBLING, HISTOGRAM still holds their parent's sums. */
export const QUERY_HISTOGRAM = 0;
export const QUERY_SIBLING = 1;
/** The address of a byte per feature, 1 if allowed; or 0 to allow all. */
export const QUERY_MASK = 2;
/** The bounds on its leaf weights, as float32. */
export const QUERY_LOWER = 3;
export const QUERY_UPPER = 4;
/** With several outputs, the address of such a pair for each; or 0 for no bounds. */
export const QUERY_OUTPUT_BOUNDS = 5;
export const QUERY_KEY = 6;
export const QUERY_WORDS = 7;
