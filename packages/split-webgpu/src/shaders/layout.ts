// The memory that the CPU and the shaders share. All of it is 32-bit words: a float32 is its bits,
// and a 64-bit integer is a low word and then a high one.
//
// Shards. Rows are cut into shards, so that no buffer passes the adapter's limit. Each has its own:
//
//   bins     Row-major: a row's cells side by side, each with up to four codes. The rows of a deep
//            node lie far apart, and this way each costs one fetch from memory.
//   pairs    A plane for each output, with a float32 gradient and hessian a row.
//   margins  Row-major float32, as are the labels and weights, if the objective is on the device.
//   order    One for each tree that is growing. It has two halves, each with a place per row. A node's
//            row numbers fill a range of places in one half, in any order. A split deals them into the
//            same range of the other half: the left child's from the start up, the right child's from
//            the end down. The root is the left child of a split between the drawn rows and the rest.
//
// All shards add to one buffer of sums. It holds histograms, laid out as on the CPU: an entry is the
// 64-bit sum of the gradients, then that of the hessians.
//
// A pass over nodes' rows is given a table of jobs, one per node. A job's range is cut into tiles, and
// a workgroup finds its own from its number. search-layout.ts describes what the search adds.

export const WORD_BYTES = 4;
export const WORD_BITS = 32;
export const PAIR_BYTES = 8;
export const ENTRY_WORDS = 4;
export const ENTRY_BYTES = ENTRY_WORDS * WORD_BYTES;
/** The invocations in a workgroup. Every adapter allows this many. */
export const LANES = 256;
/** A tile's places, when routing. */
export const ROUTE_TILE = 8 * LANES;
/** And when summing: enough that adding a workgroup's histogram to the node's costs little. */
export const HISTOGRAM_TILE = 32 * LANES;

/** Before they are drawn, rows are in neither half of the order: their places are their numbers. */
export const UNMOVED = 2;
/** Which of a job's range to sum. The children's boundary is known only to the GPU at that time. */
export const SIDE = { whole: 0, left: 1, right: 2 } as const;
/** In place of an index. Tables are written with `NONE | 0`, the same bits, which keeps an array one of small integers. */
export const NONE = 0xffff_ffff;

/** The words of the structs below. */
export const TABLE_WORDS = 5;
export const JOB_WORDS = 7;
export const RULE_WORDS = 8;
/** For each split and shard: the rows dealt left so far, then those dealt right. */
export const TALLY_WORDS = 2;

/**
 * A tree's scales are two signed words: the powers of two that turn its gradients and its hessians into
 * integers. Rows' derivatives lower them from `ALL_ZERO`, and one that is not finite, to `NOT_FINITE`.
 */
export const SCALE_WORDS = 2;
export const ALL_ZERO = 1 << 16;
export const NOT_FINITE = -ALL_ZERO;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** The word of the nearest float32. */
export function bitsOfFloat(value: number): number {
  float[0] = value;
  return floatBits[0];
}

/** For a shader that has `scales`. */
export const SCALES = /* wgsl */ `
fn scalePowers() -> vec2i {
  return select(scales, vec2i(), scales == vec2i(${ALL_ZERO}));
}
`;

/** For a shader that has `bins`, and a `table` with their `rowCells`. */
export const CODES = /* wgsl */ `
// Where a feature's code lies in a row.
struct Field {
  cell: u32,
  shift: u32,
  mask: u32,
}

fn codeOf(row: u32, field: Field) -> u32 {
  return (bins[row * table.rowCells + field.cell] >> field.shift) & field.mask;
}
`;

/** For a shader that has a `table` of jobs, and an `order`. */
export const JOBS = /* wgsl */ `
const UNMOVED = ${UNMOVED}u;

struct Job {
  firstTile: u32,
  start: u32,
  end: u32,
  half: u32,
  // The index of its split's first tally.
  tally: u32,
  side: u32,
  // Its histogram's first entry in the sums.
  histogram: u32,
}
struct Table {
  count: u32,
  tiles: u32,
  rowCells: u32,
  // The shard's first row, among those of all processes; and that row's pair for this tree.
  firstRow: u32,
  firstPair: u32,
  jobs: array<Job>,
}

// The last job that starts at or before the tile, which passes over those without rows.
fn jobOf(tile: u32) -> u32 {
  var low = 0u;
  var high = table.count;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (table.jobs[middle].firstTile <= tile) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

fn halfStart(half: u32) -> u32 {
  return half * (arrayLength(&order) / 2u);
}

fn rowAt(half: u32, place: u32) -> u32 {
  if (half == UNMOVED) {
    return place;
  }
  return order[halfStart(half) + place];
}
`;

/** For a shader that applies splits, and so has `sides` besides. */
export const RULES = /* wgsl */ `
${CODES}
const NONE = ${NONE}u;

struct Rule {
  field: Field,
  // For a numeric feature, the codes that go right.
  firstRight: u32,
  rightCount: u32,
  // For a categorical one, its first word in sides: a bit per code, 1 if it goes right.
  sides: u32,
  // In a whole tree: its children's rules; or for a leaf, NONE and its value.
  left: u32,
  right: u32,
}

fn goesRight(row: u32, rule: Rule) -> bool {
  let code = codeOf(row, rule.field);
  if (rule.sides == NONE) {
    return code - rule.firstRight < rule.rightCount;
  }
  return ((sides[rule.sides + code / 32u] >> (code % 32u)) & 1u) == 1u;
}
`;
