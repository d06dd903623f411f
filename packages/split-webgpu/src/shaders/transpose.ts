import { LANES } from "./layout.js";
import { reads, shader, writes } from "./shader.js";

/** Copies some rows into a shard's bins. As in hist's pages, they come with all their first cells, then all their second. */
export const transposeShader = shader(
  "transpose",
  LANES,
  { table: reads("Table"), cells: reads("array<u32>"), bins: writes("array<u32>") },
  /* wgsl */ `
struct Table {
  rows: u32,
  rowCells: u32,
  // The first one's place in the shard.
  firstRow: u32,
}

fn work(group: u32, lane: u32) {
  let at = group * LANES + lane;
  let row = at / table.rowCells;
  if (row < table.rows) {
    bins[table.firstRow * table.rowCells + at] = cells[(at % table.rowCells) * table.rows + row];
  }
}`,
);
