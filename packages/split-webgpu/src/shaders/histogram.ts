import { INTEGERS } from "./integers.js";
import { CODES, ENTRY_WORDS, HISTOGRAM_TILE, JOBS, LANES, SCALES, SIDE } from "./layout.js";
import { reads, shader, uniform, writes } from "./shader.js";
import { WIDEN } from "./widen.js";

/** The words of the structs below. */
export const SECTION_WORDS = 2;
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

const BUFFERS = {
  table: reads("Table"),
  bins: reads("array<u32>"),
  order: reads("array<u32>"),
  pairs: reads("array<vec2u>"),
  tallies: reads("array<u32>"),
  section: reads("Section"),
  columns: reads("array<Column>"),
  sums: writes("array<atomic<u32>>"),
  scales: uniform("vec2i"),
};

/**
 * Sums each job's rows into its histogram. A workgroup takes one tile of rows and one slab of
 * features, whose entries fit in its own storage, and adds those to the node's at the end. A tile's
 * slabs are neighbouring workgroups, so that they find its rows in cache.
 */
export const histogramShader = (localEntries: number) =>
  shader("histogram", LANES, BUFFERS, codeFor(localEntries));

const codeFor = (localEntries: number): string => /* wgsl */ `
${JOBS}
${CODES}
${SCALES}
${INTEGERS}
${WIDEN}
const TILE = ${HISTOGRAM_TILE}u;
const LEFT = ${SIDE.left}u;
const RIGHT = ${SIDE.right}u;
const LOCAL_ENTRIES = ${localEntries}u;
const MIN_LOCAL_ROWS = ${MIN_LOCAL_ROWS}u;
const ENTRY_WORDS = ${ENTRY_WORDS}u;

struct Slab {
  firstColumn: u32,
  columns: u32,
  // If more than fit, rows are added straight to the sums. So many entries seldom collide.
  entries: u32,
}
struct Section {
  count: u32,
  // The low bits of a hessian that are kept for counting rows, or 0.
  countBits: u32,
  slabs: array<Slab>,
}
struct Column {
  field: Field,
  codes: u32,
  // The entry of its code 0, in the workgroup's histogram and in the section.
  inSlab: u32,
  inSection: u32,
}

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

fn work(number: u32, lane: u32) {
  let tile = number / section.count;
  if (tile >= table.tiles) {
    return;
  }
  let slab = section.slabs[number % section.count];
  let job = table.jobs[jobOf(tile)];
  let boundary = job.start + tallies[job.tally];
  let first = select(job.start, boundary, job.side == RIGHT) + (tile - job.firstTile) * TILE;
  let end = min(select(job.end, boundary, job.side == LEFT), first + TILE);
  // A child was given tiles enough for all of its parent's rows.
  if (first >= end) {
    return;
  }
  let powers = scalePowers();
  let isLocal = slab.entries <= LOCAL_ENTRIES && end - first >= MIN_LOCAL_ROWS;

  for (var place = first + lane; place < end; place += LANES) {
    let row = rowAt(job.half, place);
    let pair = pairs[table.firstPair + row];
    let grad = widen(pair.x, powers.x);
    let units = widenHessian(pair.y, powers.y - i32(section.countBits));
    let hess = shiftLeft64(units, section.countBits) | vec2u(u32(section.countBits > 0u), 0u);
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
        addEntry(job.histogram + (*column).inSection + code, grad, hess);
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
        addEntry(job.histogram + column.inSection + code, grad, hess);
      }
    }
  }
}
`;
