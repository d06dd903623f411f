// Writes columns to their places in a row-major float32 matrix. Plain numbers are copied a tile of rows
// at a time, so that a wide table is read and written in cache; the others go through their own type.
import type { Feature } from "@gbt/core";
import { allAtOnce, type Steps } from "@gbt/core/internal";
import { positionOf } from "@gbt/model/internal";
import { readFloats } from "../inference/plain-numbers.js";
import type { Column } from "../tables/table.js";

const TILE_ROWS = 128;

/** Writes each column that holds only plain numbers, and says which did. One that is not to be tried is undefined. */
export function* storePlainColumnsInSteps(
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

export function storePlainColumns(
  columns: readonly (Column | undefined)[],
  rows: number,
  values: Float32Array,
): boolean[] {
  return allAtOnce(storePlainColumnsInSteps(columns, rows, values));
}

/** Writes one feature's typed column as the trees are to see it. */
export function storeColumn(
  values: Float32Array,
  index: number,
  { origins }: Feature,
  column: Float64Array,
): void {
  const stride = values.length / column.length;
  for (let row = 0; row < column.length; row++)
    values[row * stride + index] = origins ? positionOf(origins, column[row]) : column[row];
}

/** For a typed column of training codes: a row of zero weight may hold a category of its own. */
export function dropUnseen({ categories }: Feature, column: Float64Array): void {
  for (let row = 0; categories && row < column.length; row++)
    if (column[row] < 0) column[row] = NaN;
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
