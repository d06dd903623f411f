import { INTEGERS } from "./integers.js";
import { LANES, NONE } from "./layout.js";
import { reads, shader, writes } from "./shader.js";

/** From each of some histograms, takes another. Where that is `NONE`, it clears the first instead. */
export const subtractShader = shader(
  "subtract",
  LANES,
  { table: reads("Table"), sums: writes("array<vec4u>") },
  /* wgsl */ `
${INTEGERS}
struct Table {
  count: u32,
  entries: u32,
  // Each histogram's first entry, and that of the other.
  operands: array<vec2u>,
}

fn work(group: u32, lane: u32) {
  let number = group * LANES + lane;
  if (number >= table.count * table.entries) {
    return;
  }
  let operands = table.operands[number / table.entries];
  let entry = number % table.entries;
  var difference = vec4u();
  if (operands.y != ${NONE}u) {
    let whole = sums[operands.x + entry];
    let part = sums[operands.y + entry];
    difference = vec4u(subtract64(whole.xy, part.xy), subtract64(whole.zw, part.zw));
  }
  sums[operands.x + entry] = difference;
}`,
);
