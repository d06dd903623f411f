// The memory that the driver and the shaders share. All of it is 32-bit words, and no shader has a
// floating-point type: a float32 is only ever its bits.
//
// Shards. Rows are cut into shards, so that no buffer passes the adapter's limit. Each has its own:
//
//   bins   Row-major: a row's cells side by side, each with up to four codes. The rows of a deep
//          node lie far apart, and this way each costs one fetch from memory.
//   pairs  A float32 gradient and hessian a row. Once a tree is grown, its first half takes each
//          row's leaf value instead.
//   order  Two halves, each with a place per row. A node's row numbers fill a range of places in one
//          half, in any order. A split deals them into the same range of the other half: the left
//          child's from the start up, the right child's from the end down.
//
// All shards add to one buffer of sums. It holds a section of each node's histogram, laid out as on
// the CPU: an entry is the low and high words of the gradients' sum, then of the hessians'.
//
// A pass is given a table of jobs, one per node. A job's range is cut into tiles, and a workgroup
// finds its own from its number.

export const WORD_BYTES = 4;
export const PAIR_BYTES = 8;
/** The invocations in a workgroup. Every adapter allows this many. */
export const LANES = 256;
/** A tile's places, when routing or writing leaves. */
export const ROUTE_TILE = 8 * LANES;
/** And when summing: enough that adding a workgroup's histogram to the node's costs little. */
export const HISTOGRAM_TILE = 32 * LANES;

/** The root is in neither half of the order: its places are its row numbers. */
export const UNMOVED = 2;
/** Which of a job's range to sum. The children's boundary is known only to the GPU at that time. */
export const SIDE = { whole: 0, left: 1, right: 2 } as const;
export const NO_SIDES = 0xffff_ffff;

/** The words of the structs below. */
export const TABLE_WORDS = 3;
export const JOB_WORDS = 6;
export const RULE_WORDS = 8;
/** For each split and shard: the rows dealt left so far, then those dealt right. */
export const TALLY_WORDS = 2;

/** What every pass starts with: bindings 0 to 2. */
export const ROWS = /* wgsl */ `
const LANES = ${LANES}u;
const UNMOVED = ${UNMOVED}u;

struct Job {
  firstTile: u32,
  start: u32,
  end: u32,
  half: u32,
  // The index of its split's first tally.
  tally: u32,
  side: u32,
}
struct Table {
  count: u32,
  tiles: u32,
  rowCells: u32,
  jobs: array<Job>,
}
// Where a feature's code lies in a row.
struct Field {
  cell: u32,
  shift: u32,
  mask: u32,
}

@group(0) @binding(0) var<storage, read> table: Table;
@group(0) @binding(1) var<storage, read> bins: array<u32>;
@group(0) @binding(2) var<storage, read_write> order: array<u32>;

// A dispatch has a second dimension only because the first is limited.
fn workgroupNumber(id: vec3u, size: vec3u) -> u32 {
  return id.y * size.x + id.x;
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

fn codeOf(row: u32, field: Field) -> u32 {
  return (bins[row * table.rowCells + field.cell] >> field.shift) & field.mask;
}
`;

/** For the passes that apply splits: bindings 3 and 4. Job i has rule i. */
export const RULES = /* wgsl */ `
const TILE = ${ROUTE_TILE}u;
const NO_SIDES = ${NO_SIDES}u;

struct Rule {
  field: Field,
  // For a numeric feature, the codes that go right.
  firstRight: u32,
  rightCount: u32,
  // For a categorical one, its first word in sides: a bit per code, 1 if it goes right.
  sides: u32,
  leftValue: u32,
  rightValue: u32,
}

@group(0) @binding(3) var<storage, read> rules: array<Rule>;
@group(0) @binding(4) var<storage, read> sides: array<u32>;

fn goesRight(row: u32, rule: Rule) -> bool {
  let code = codeOf(row, rule.field);
  if (rule.sides == NO_SIDES) {
    return code - rule.firstRight < rule.rightCount;
  }
  return ((sides[rule.sides + code / 32u] >> (code % 32u)) & 1u) == 1u;
}
`;
