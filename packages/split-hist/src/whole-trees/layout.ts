// The memory in which whole trees grow. This file is compiled as AssemblyScript too, so it holds
// only constants. A record is a run of 32-bit words unless it says otherwise.
//
// Columns. Each feature's codes, one or two bytes a row. Splits read these. Code BINS means missing.
//
// Slabs. What sums are made from: row-major codes, up to SLAB_BYTES a row. Within a row they fall
// into cells, one for each group of columns that is summed in one loop. A column here may be a joint
// code, which stands for a pair of narrower columns' codes.
//
// Histogram. A workspace has one, which is all zeros between nodes. A node's rows are added to it,
// its joint entries are spread over their two members', and it is then emptied into a list.
//
// List. A node's occupied bins, as a run of places in two parallel arrays: one of u16 codes, and one
// of entries. A list is known by the address of its first code. That place is a header, and then
// each of the tree's features has its bins, ascending, and a place for missing values:
//
//     codes    [2     ][code][code][1      ][code][       ]    a count stands before each feature
//     entries  [length][sums][sums][missing][sums][missing]
//
// Order. Rows are taken in pages, and numbered within theirs by a u16. Two arrays, which alternate
// with the depth, hold those numbers arranged by node. In each page a node has two ranges: its drawn
// rows, which alone are summed, and the rest, which only need their leaf.

export const SLAB_BYTES = 32;
export const MOST_LANES = 8;
/** The distance between the entries of one-byte lanes: 257 entries, and more to fall in other cache sets. */
export const LANE_BYTES = 4496;
export const ROW_BYTES = 2;
/** A byte shuffle for every eight bits: it moves the row numbers whose bit is set to the back, in reverse. */
export const SHUFFLES = 256;

/** The run record: what all trees and workspaces share. */
export const RUN_ROWS = 0;
export const RUN_COLUMNS = 1;
export const RUN_FEATURES = 2;
export const RUN_RULES = 3;
export const RUN_RESULT_BYTES = 4;
export const RUN_SHUFFLES = 5;
export const RUN_MARGIN_STRIDE = 6;
export const RUN_MAX_DEPTH = 7;
export const RUN_MAX_LEAVES = 8;
export const RUN_LEAF_WISE = 9;
/** A float32. */
export const RUN_GAMMA = 10;
/** 1 if a split that met no missing value sends one to the side of the larger hessian. */
export const RUN_HEAVIER = 11;
export const RUN_TREE_FEATURES = 12;
export const RUN_LEVEL_FEATURES = 13;
export const RUN_NODE_FEATURES = 14;
/** The address of a mask for each group of features that may interact, and their number. */
export const RUN_INTERACTIONS = 15;
export const RUN_INTERACTION_COUNT = 16;
/** A mask has a byte for each feature, MASK_IN or 0, and is padded to this multiple of 16. */
export const RUN_MASK_BYTES = 17;
/** A node record takes two to this power of bytes. */
export const RUN_NODE_BITS = 18;
export const RUN_PAGES = 19;
export const RUN_PAGE_ROWS = 20;
/** A node with fewer rows than this has them copied together before they are summed. */
export const RUN_GATHERED_BELOW = 21;
/** The address of a float64 for each feature, or 0 if all weigh the same. */
export const RUN_FEATURE_WEIGHTS = 22;
/** 1 if a leaf adds its node's number to the margins. */
export const RUN_NUMBERS_LEAVES = 23;
/** 1 if no tree has more than SMALL_TREE_LEAVES, and every feature is numeric with one-byte codes. The rest's ranges are then empty. */
export const RUN_SMALL_TREES = 24;
export const RUN_WORDS = 25;
export const SMALL_TREE_LEAVES = 16;
/** Masks: the tree's, a level's, a node's, its constraints', and four masks' room for the draws. */
export const MASKS = 8;
export const MASK_IN = 0xff;

/** A column record, for each feature. */
export const COLUMN_CODES = 0;
export const COLUMN_WIDE = 1;
export const COLUMN_BINS = 2;
export const COLUMN_CATEGORICAL = 3;
export const COLUMN_WORDS = 4;

/** A copy record: a column of codes to copy. If the copy is wide, each gets MASK and then OFFSET. Strides are in bytes. */
export const COPY_FROM = 0;
export const COPY_FROM_STRIDE = 1;
export const COPY_TO = 2;
export const COPY_TO_STRIDE = 3;
export const COPY_WIDE = 4;
export const COPY_OFFSET = 5;
export const COPY_MASK = 6;
export const COPY_WORDS = 7;

/** A slab record. */
export const SLAB_CELLS = 0;
export const SLAB_STRIDE = 1;
export const SLAB_FIRST_GROUP = 2;
export const SLAB_END_GROUP = 3;
export const SLAB_WORDS = 4;

/** A group record. Two-byte codes count from the group's first entry, and one-byte ones from their lane's. */
/** Its offset in a row of its slab. */
export const GROUP_CELL = 0;
export const GROUP_LANES = 1;
export const GROUP_WIDE = 2;
export const GROUP_ENTRIES = 3;
export const GROUP_WORDS = 4;

/** A spread record: the offsets of a joint entry and of the two that it is added to. Wider joints come first. */
export const SPREAD_FROM = 0;
export const SPREAD_FIRST = 1;
export const SPREAD_SECOND = 2;
export const SPREAD_WORDS = 3;

/** A slot record: one of a workspace's features, which are ascending. ENTRIES is an offset in the histogram. */
export const SLOT_FEATURE = 0;
export const SLOT_ENTRIES = 1;
export const SLOT_GROUP = 2;
export const SLOT_WORDS = 3;

export const CODE_BYTES = 2;

/**
 * A workspace record: one thread's copy of a growing tree. Several, side by side in memory,
 * can share a tree: each has some of the pages and some of the features, and all make the same splits.
 */
export const WORK_RUN = 0;
/** The address of the first of those that share its tree, and their number. */
export const WORK_WORKSPACES = 1;
export const WORK_WORKSPACE_COUNT = 2;
export const WORK_SLOTS = 3;
export const WORK_SLOT_COUNT = 4;
export const WORK_GROUPS = 5;
export const WORK_GROUP_COUNT = 6;
export const WORK_SPREADS = 7;
export const WORK_SPREAD_COUNT = 8;
export const WORK_HISTOGRAM = 9;
export const WORK_HISTOGRAM_BYTES = 10;
/** The entries of all its features' bins: the most that a list can hold. */
export const WORK_BINS = 11;
/** Room for a copy of the tree's pairs. Workspaces that need it all write the same bytes there. */
export const WORK_RAISED_PAIRS = 12;
/** Two words: the arrays for even and odd depths, which the tree's workspaces share. */
export const WORK_ORDERS = 13;
export const WORK_NODES = 15;
/** A result record for each node. The tree's other workspaces read these. */
export const WORK_RESULTS = 16;
/** The places for lists, which are taken from the start. What does not fit is made at their end. */
export const WORK_LISTS = 17;
export const WORK_LISTS_END = 18;
/** An entry's address less eight times its code's. */
export const WORK_ENTRY_OFFSET = 19;
export const WORK_MASKS = 20;
/** The addresses of the slots of the tree's features, and a word for each group: whether it has any. */
export const WORK_CHOSEN = 21;
export const WORK_GROUPS_USED = 22;
/** The addresses of nodes that have a split but no children. */
export const WORK_WAITING = 23;
export const WORK_SLABS = 24;
export const WORK_SLAB_COUNT = 25;
/** The pages whose rows it divides. */
export const WORK_FIRST_PAGE = 26;
export const WORK_END_PAGE = 27;
/** From here on, the tree's state between steps. It has cache lines of its own, which no other thread reads. */
export const WORK_CHOSEN_COUNT = 32;
export const WORK_WAITING_COUNT = 33;
export const WORK_NODE_COUNT = 34;
/** The nodes from this one on were made by the last step. */
export const WORK_FIRST_FRESH = 35;
export const WORK_LISTS_TOP = 36;
/** 0 if a drawn row's hessian is not positive. Sums can then cancel, and hide a bin that a child has. */
export const WORK_DIVIDES_LISTS = 37;
/** The depth whose sample the level's mask holds, plus one. */
export const WORK_SAMPLED_LEVEL = 38;
/** The address of the float32 pairs to be summed. */
export const WORK_PAIRS = 39;
/** Written only so that the reads which fetch results are not optimised away. */
export const WORK_FETCHED = 40;
/** How many of the tree's steps have been begun and finished. Every thread that shares the tree polls these. */
export const WORK_CLAIMED = 48;
export const WORK_FINISHED = 49;
export const WORK_WORDS = 64;

/** A node record. The first four words are its i64 sums; bounds and weights are float32. */
export const NODE_DEPTH = 4;
/** Addresses, or 0 for none: of node records, of its list, and of any workspace's best result for it. */
export const NODE_PARENT = 5;
export const NODE_LEFT = 6;
export const NODE_LIST = 7;
export const NODE_SPLIT = 8;
export const NODE_LOWER = 9;
export const NODE_UPPER = 10;
export const NODE_WEIGHT = 11;
export const NODE_SEARCHED = 12;
/** 1 once its rows have been divided between its children. A tree's last splits never need that. */
export const NODE_DIVIDED = 13;
/** At the root: the bits of the least hessian among the drawn rows of the workspace's pages. */
export const NODE_LEAST_HESS = 14;
/** For each page, the start and the end of both ranges, in bytes. */
export const NODE_RANGES = 16;
export const RANGE_DRAWN = 0;
export const RANGE_REST = 2;
export const RANGE_WORDS = 4;

/** A tree record: a request, and where its answer goes. The scales are float64, and ETA is float32. */
export const TREE_GRAD_SCALE = 0;
export const TREE_HESS_SCALE = 2;
export const TREE_PAIRS = 4;
export const TREE_MARGINS = 5;
export const TREE_ETA = 6;
export const TREE_TREE_KEY = 7;
export const TREE_LEVEL_KEY = 8;
export const TREE_NODE_KEY = 9;
/** The addresses of its grown records, and of its categorical splits' u16 codes, one split after another. */
export const TREE_GROWN = 10;
export const TREE_CODES = 11;
/** The number of its nodes once it is grown, and until then 0. */
export const TREE_NODE_COUNT = 12;
export const TREE_THRESHOLD_KEY = 13;
export const TREE_WORDS = 16;

/** A grown record: a node of a finished tree. GAIN and COVER are float64, and VALUE is float32. */
export const GROWN_GAIN = 0;
export const GROWN_COVER = 2;
export const GROWN_VALUE = 4;
/** These three are −1 at a leaf. */
export const GROWN_LEFT = 5;
export const GROWN_RIGHT = 6;
export const GROWN_FEATURE = 7;
export const GROWN_MISSING_LEFT = 8;
/** As in a result record. A leaf has neither. */
export const GROWN_COUNT = 9;
export const GROWN_LISTED_RIGHT = 10;
export const GROWN_WORDS = 12;
