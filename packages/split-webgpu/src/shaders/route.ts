import { JOBS, LANES, ROUTE_TILE, RULES } from "./layout.js";
import { RANDOM } from "./random.js";
import { reads, shader, writes } from "./shader.js";

const DEALT = {
  table: reads("Table"),
  order: writes("array<u32>"),
  tallies: writes("array<atomic<u32>>"),
};

/**
 * Deals each job's rows to two sides, by `isRight(row, job)`. A workgroup ranks its tile's rows on each
 * side, then claims room for them all with two atomics. Workgroups claim in any order, which no sum can notice.
 */
const DEAL = /* wgsl */ `
${JOBS}
const TILE = ${ROUTE_TILE}u;
const STEPS = TILE / LANES;

// By side: the tile's rows, and those of the tiles that claimed before it.
var<workgroup> counts: array<atomic<u32>, 2>;
var<workgroup> earlier: array<u32, 2>;

fn work(tile: u32, lane: u32) {
  if (tile >= table.tiles) {
    return;
  }
  let index = jobOf(tile);
  let job = table.jobs[index];
  let first = job.start + (tile - job.firstTile) * TILE + lane;

  var rows: array<u32, STEPS>;
  // Twice the rank, plus the side.
  var ranks: array<u32, STEPS>;
  for (var step = 0u; step < STEPS; step++) {
    let place = first + step * LANES;
    if (place < job.end) {
      rows[step] = rowAt(job.half, place);
      // A fixed address on each branch lets the driver merge neighbouring lanes' atomics.
      if (isRight(rows[step], index)) {
        ranks[step] = 2u * atomicAdd(&counts[1], 1u) + 1u;
      } else {
        ranks[step] = 2u * atomicAdd(&counts[0], 1u);
      }
    }
  }
  workgroupBarrier();
  if (lane < 2u) {
    earlier[lane] = atomicAdd(&tallies[job.tally + lane], atomicLoad(&counts[lane]));
  }
  workgroupBarrier();

  let other = halfStart(u32(job.half == 0u));
  for (var step = 0u; step < STEPS; step++) {
    if (first + step * LANES < job.end) {
      let side = ranks[step] % 2u;
      let rank = earlier[side] + ranks[step] / 2u;
      order[other + select(job.start + rank, job.end - 1u - rank, side == 1u)] = rows[step];
    }
  }
}
`;

/** Deals each job's rows to its two children. Job i has rule i. */
export const routeShader = shader(
  "route",
  LANES,
  { ...DEALT, bins: reads("array<u32>"), rules: reads("array<Rule>"), sides: reads("array<u32>") },
  /* wgsl */ `
${DEAL}
${RULES}
fn isRight(row: u32, job: u32) -> bool {
  return goesRight(row, rules[job]);
}`,
);

/** Deals the rows that a tree is fitted to to the left. No later pass of its growth meets the others. */
export const drawShader = shader(
  "draw",
  LANES,
  { ...DEALT, pairs: reads("array<vec2u>"), draw: reads("Draw") },
  /* wgsl */ `
${DEAL}
${RANDOM}
struct Draw {
  key: u32,
  lastKept: u32,
}

// Sampling on the CPU leaves a pair of zeros.
fn isRight(row: u32, job: u32) -> bool {
  return extendKey(draw.key, table.firstRow + row) > draw.lastKept
    || all(pairs[table.firstPair + row] == vec2u());
}`,
);
