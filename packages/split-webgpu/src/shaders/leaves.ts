import { ROWS, RULES } from "./layout.js";

/** Writes each row's leaf value. A job is one leaf, or two whose rows never had to be separated. */
export const leavesShader: string = /* wgsl */ `
${ROWS}
${RULES}
@group(0) @binding(5) var<storage, read_write> values: array<u32>;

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
  let first = job.start + (tile - job.firstTile) * TILE;
  let end = min(job.end, first + TILE);
  for (var place = first + lane; place < end; place += LANES) {
    let row = rowAt(job.half, place);
    values[row] = select(rule.leftValue, rule.rightValue, goesRight(row, rule));
  }
}
`;
