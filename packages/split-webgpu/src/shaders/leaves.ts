import { FLOAT32 } from "./float32.js";
import { LANES, RULES } from "./layout.js";
import { reads, shader, writes } from "./shader.js";

/** Takes every row, drawn or not, down a finished tree, and adds its leaf's value to its margin. */
export const leavesShader = shader(
  "leaves",
  LANES,
  {
    table: reads("Table"),
    bins: reads("array<u32>"),
    rules: reads("array<Rule>"),
    sides: reads("array<u32>"),
    margins: writes("array<u32>"),
  },
  /* wgsl */ `
${RULES}
${FLOAT32}
struct Table {
  rows: u32,
  rowCells: u32,
  output: u32,
  outputs: u32,
}

fn work(group: u32, lane: u32) {
  let row = group * LANES + lane;
  if (row >= table.rows) {
    return;
  }
  var rule = rules[0];
  while (rule.left != NONE) {
    rule = rules[select(rule.left, rule.right, goesRight(row, rule))];
  }
  let at = row * table.outputs + table.output;
  margins[at] = add32(margins[at], rule.right);
}`,
);
