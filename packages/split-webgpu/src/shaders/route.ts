import { ROWS, RULES } from "./layout.js";

/**
 * Deals each job's rows to its two children. A workgroup ranks its tile's rows on each side, then
 * claims room for them all with two atomics. Workgroups claim in any order, which no sum can notice.
 */
export const routeShader: string = /* wgsl */ `
${ROWS}
${RULES}
const STEPS = TILE / LANES;

@group(0) @binding(5) var<storage, read_write> tallies: array<atomic<u32>>;

// By side: the tile's rows, and those of the tiles that claimed before it.
var<workgroup> counts: array<atomic<u32>, 2>;
var<workgroup> earlier: array<u32, 2>;

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) size: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = workgroupNumber(id, size);
  if (tile >= table.tiles) {
    return;
  }
  let index = jobOf(tile);
  let job = table.jobs[index];
  let rule = rules[index];
  let first = job.start + (tile - job.firstTile) * TILE + lane;

  var rows: array<u32, STEPS>;
  // Twice the rank, plus the side.
  var ranks: array<u32, STEPS>;
  for (var step = 0u; step < STEPS; step++) {
    let place = first + step * LANES;
    if (place < job.end) {
      rows[step] = rowAt(job.half, place);
      // A fixed address on each branch lets the driver merge neighbouring lanes' atomics.
      if (goesRight(rows[step], rule)) {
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
