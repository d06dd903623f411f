// Most columns hold nothing but plain numbers, and need no closer look.
import type { Column } from "../tables/table.js";

/** Beyond this, float64 too may merge whole numbers. */
const LARGEST_PLAIN = 2 ** 53;
const BLOCK_ROWS = 4096;

/** Writes the rows from `first` on. False if one is not missing or a plain number. */
export function readFloats(column: Column, first: number, out: Float32Array): boolean {
  if (column.floats && !column.floats(first, out)) return false;
  for (let i = 0; i < out.length; i++) {
    if (!column.floats) out[i] = column.number(first + i) ?? Infinity;
    if (Math.abs(out[i]) >= LARGEST_PLAIN) return false;
  }
  return true;
}

export function isPlain(column: Column, rows: number): boolean {
  const floats = new Float32Array(Math.min(rows, BLOCK_ROWS));
  for (let first = 0; first < rows; first += BLOCK_ROWS)
    if (!readFloats(column, first, floats.subarray(0, rows - first))) return false;
  return true;
}
