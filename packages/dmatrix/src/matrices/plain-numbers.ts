// Most columns hold nothing but plain numbers. Those are copied a tile of rows at a time, so that a
// wide table is read and written in cache.
import { allAtOnce, type Steps } from "@gbt/core/internal";
import type { Column } from "../tables/table.js";

const TILE_ROWS = 128;

/**
 * Writes each column that holds only finite numbers and missing values to its place in a row-major
 * matrix, and says which did. A column that is not to be tried is left undefined.
 */
export function storePlainColumns(
  columns: readonly (Column | undefined)[],
  rows: number,
  values: Float32Array,
): boolean[] {
  return allAtOnce(storingPlainColumns(columns, rows, values));
}

export function* storingPlainColumns(
  columns: readonly (Column | undefined)[],
  rows: number,
  values: Float32Array,
): Steps<boolean[]> {
  const stride = columns.length;
  const plain = columns.map((column) => column !== undefined);
  const tile = new Float32Array(TILE_ROWS);
  function storeTile(first: number): void {
    const out = tile.subarray(0, Math.min(TILE_ROWS, rows - first));
    for (let index = 0; index < stride; index++) {
      plain[index] &&= readFloats(columns[index] as Column, first, out);
      if (!plain[index]) continue;
      for (let i = 0, to = first * stride + index; i < out.length; i++, to += stride)
        values[to] = out[i];
    }
  }
  for (let first = 0; first < rows; first += TILE_ROWS) yield storeTile(first);
  return plain;
}

/** The rows from `first` on. False if one is not a finite float32 or missing. */
export function readFloats(column: Column, first: number, out: Float32Array): boolean {
  if (column.floats) return column.floats(first, out);
  for (let i = 0; i < out.length; i++) {
    out[i] = column.number(first + i) ?? Infinity;
    if (Math.abs(out[i]) === Infinity) return false;
  }
  return true;
}

/** Copies one column into a row-major matrix. */
export function storeColumn(values: Float32Array, index: number, column: Float32Array): void {
  const stride = values.length / column.length;
  for (let row = 0; row < column.length; row++) values[row * stride + index] = column[row];
}

/** Closes up a row-major matrix, in place, to hold only the listed columns, which ascend. */
export function keepColumns(
  values: Float32Array,
  stride: number,
  kept: readonly number[],
): Float32Array {
  if (kept.length === stride) return values;
  let to = 0;
  for (let from = 0; from < values.length; from += stride)
    for (const index of kept) values[to++] = values[from + index];
  return values.subarray(0, to);
}
