import { HISTOGRAM_TILE, ROWS, SIDE } from "./layout.js";
import { WIDEN } from "./widen.js";

/** The words of the structs below. */
export const SECTION_WORDS = 5;
export const SLAB_WORDS = 3;
export const COLUMN_WORDS = 6;

/** A tile with fewer rows than this does not repay a histogram of its own. */
const MIN_LOCAL_ROWS = 256;

/**
 * Adds a 64-bit value to two words. WGSL's atomics have 32 bits, but the add to the low word returns
 * what it met, which shows whether this very add carried. So the sum is exact in any order.
 */
const addWide = (name: string, words: string, highOffset: string): string => /* wgsl */ `
fn ${name}(at: u32, value: vec2u) {
  let before = atomicAdd(&${words}[at], value.x);
  let high = value.y + u32(before + value.x < before);
  if (high != 0u) {
    atomicAdd(&${words}[at + ${highOffset}], high);
  }
}`;

/**
 * Sums each job's rows into its histogram. A workgroup takes one tile of rows and one slab of
 * features, whose entries fit in its own storage, and adds those to the node's at the end. A tile's
 * slabs are neighbouring workgroups, so that they find its rows in cache.
 */
export const histogramShader = (localEntries: number): string => /* wgsl */ `
${ROWS}
${WIDEN}
const TILE = ${HISTOGRAM_TILE}u;
const LEFT = ${SIDE.left}u;
const RIGHT = ${SIDE.right}u;
const LOCAL_ENTRIES = ${localEntries}u;
const MIN_LOCAL_ROWS = ${MIN_LOCAL_ROWS}u;
const ENTRY_WORDS = 4u;

struct Slab {
  firstColumn: u32,
  columns: u32,
  // If more than fit, rows are added straight to the sums. So many entries seldom collide.
  entries: u32,
}
struct Section {
  count: u32,
  // Of one node in the sums.
  entries: u32,
  gradExponent: i32,
  hessExponent: i32,
  // 1 if rows are counted in their hessians' low bits, which are then zero.
  rowCount: u32,
  slabs: array<Slab>,
}
struct Column {
  field: Field,
  codes: u32,
  // The entry of its code 0, in the workgroup's histogram and in the section.
  inSlab: u32,
  inSection: u32,
}

@group(0) @binding(3) var<storage, read> pairs: array<vec2u>;
@group(0) @binding(4) var<storage, read> tallies: array<u32>;
@group(0) @binding(5) var<storage, read> section: Section;
@group(0) @binding(6) var<storage, read> columns: array<Column>;
@group(0) @binding(7) var<storage, read_write> sums: array<atomic<u32>>;

// A plane for each word of an entry, so that one instruction's addresses spread over all banks.
var<workgroup> planes: array<atomic<u32>, ENTRY_WORDS * LOCAL_ENTRIES>;

${addWide("addToPlanes", "planes", "LOCAL_ENTRIES")}
${addWide("addToSums", "sums", "1u")}

fn localWord(entry: u32, word: u32) -> u32 {
  return atomicLoad(&planes[word * LOCAL_ENTRIES + entry]);
}

fn addEntry(entry: u32, grad: vec2u, hess: vec2u) {
  addToSums(ENTRY_WORDS * entry, grad);
  addToSums(ENTRY_WORDS * entry + 2u, hess);
}

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) size: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let number = workgroupNumber(id, size);
  let tile = number / section.count;
  if (tile >= table.tiles) {
    return;
  }
  let slab = section.slabs[number % section.count];
  let index = jobOf(tile);
  let job = table.jobs[index];
  let boundary = job.start + tallies[job.tally];
  let first = select(job.start, boundary, job.side == RIGHT) + (tile - job.firstTile) * TILE;
  let end = min(select(job.end, boundary, job.side == LEFT), first + TILE);
  // A child was given tiles enough for all of its parent's rows.
  if (first >= end) {
    return;
  }
  let histogram = index * section.entries;
  let isLocal = slab.entries <= LOCAL_ENTRIES && end - first >= MIN_LOCAL_ROWS;

  for (var place = first + lane; place < end; place += LANES) {
    let row = rowAt(job.half, place);
    let pair = pairs[row];
    // The row was not sampled.
    if ((pair.x | pair.y) == 0u) {
      continue;
    }
    let grad = widen(pair.x, section.gradExponent);
    let hess = widenHessian(pair.y, section.hessExponent) | vec2u(section.rowCount, 0u);
    // Lanes start at different features, or one with few values would have them all queue up.
    var turn = lane % slab.columns;
    for (var done = 0u; done < slab.columns; done++) {
      let column = &columns[slab.firstColumn + turn];
      let code = codeOf(row, (*column).field);
      if (isLocal) {
        let entry = (*column).inSlab + code;
        addToPlanes(entry, grad);
        addToPlanes(2u * LOCAL_ENTRIES + entry, hess);
      } else {
        addEntry(histogram + (*column).inSection + code, grad, hess);
      }
      turn = select(turn + 1u, 0u, turn + 1u == slab.columns);
    }
  }
  if (!isLocal) {
    return;
  }

  workgroupBarrier();
  for (var turn = 0u; turn < slab.columns; turn++) {
    let column = columns[slab.firstColumn + turn];
    for (var code = lane; code < column.codes; code += LANES) {
      let entry = column.inSlab + code;
      let grad = vec2u(localWord(entry, 0u), localWord(entry, 1u));
      let hess = vec2u(localWord(entry, 2u), localWord(entry, 3u));
      if (any((grad | hess) != vec2u())) {
        addEntry(histogram + column.inSection + code, grad, hess);
      }
    }
  }
}
`;
