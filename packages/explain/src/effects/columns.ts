// Reads and replaces one feature of encoded rows, dense or sparse.
import { didYouMean, GbtError, isSparse, type SparseRows, show } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { sparseValue, type TypedColumn } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";

export function featureIndex({ schema: { features } }: Model, given: string | number): number {
  const names = features.map(({ name }) => name);
  const index = typeof given === "string" ? names.indexOf(given) : given;
  if (Number.isInteger(index) && index >= 0 && index < names.length) return index;
  throw new GbtError(
    "MISSING_COLUMN",
    `${show(given)} is neither a feature's name nor an index from 0 to ${names.length - 1}.${didYouMean(String(given), names)}`,
  );
}

export function columnOf({ values, rows, schema }: MatrixData, feature: number): Float32Array {
  const columns = schema.features.length;
  return Float32Array.from({ length: rows }, (_, row) =>
    isSparse(values) ? sparseValue(values, row, feature) : values[row * columns + feature],
  );
}

/** `cells` has its text, or its dates with all their digits. */
export function withColumn(
  data: MatrixData,
  feature: number,
  column: Float32Array,
  cells?: TypedColumn,
): MatrixData {
  if (isSparse(data.values))
    return { ...data, values: withSparseColumn(data.values, feature, column) };
  const values = data.values.slice();
  const columns = data.schema.features.length;
  for (let row = 0; row < data.rows; row++) values[row * columns + feature] = column[row];
  const typed = new Map(data.typed);
  if (cells) typed.set(feature, cells);
  else typed.delete(feature);
  return { ...data, values, typed };
}

function withSparseColumn(old: SparseRows, feature: number, column: Float32Array): SparseRows {
  const offsets = new Uint32Array(old.offsets.length);
  const indices = new Uint32Array(old.indices.length + column.length);
  const values = new Float32Array(indices.length);
  let count = 0;
  const add = (index: number, value: number): void => {
    indices[count] = index;
    values[count++] = value;
  };
  for (let row = 0; row < column.length; offsets[++row] = count) {
    const end = old.offsets[row + 1];
    let entry = old.offsets[row];
    for (; entry < end && old.indices[entry] < feature; entry++)
      add(old.indices[entry], old.values[entry]);
    add(feature, column[row]);
    for (; entry < end; entry++)
      if (old.indices[entry] > feature) add(old.indices[entry], old.values[entry]);
  }
  return {
    offsets,
    indices: indices.subarray(0, count),
    values: values.subarray(0, count),
    absent: old.absent,
  };
}
