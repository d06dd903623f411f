// Reads and replaces one feature of a matrix, dense or sparse.
import { type Feature, isSparse } from "@gbt/core";
import { isSeen, positionOf, valueAtPosition } from "@gbt/model/internal";
import { sparseValue, withSparseColumn } from "../tables/sparse-rows.js";
import type { MatrixData, TypedColumn } from "./matrix-data.js";
import { selectedCells } from "./selected-rows.js";

/** One feature of a matrix. Its values are those that the trees compare: NaN is missing, and categories are codes. */
export interface FeatureColumn {
  readonly feature: Feature;
  at(row: number): number;
  /** A copy of every row's value. */
  values(): Float32Array;
  /** Every row's number with all its digits, if the feature has origins and the matrix kept them. Not a copy. */
  exact(): Float64Array | undefined;
  /** Whether a value is the code of a category that the schema has. */
  isSeen(code: number): boolean;
  /** The value that stands for a number. They differ only if the feature has origins. */
  scaled(number: number): number;
  /** The number that a value stands for, as nearly as float32 tells. */
  unscaled(value: number): number;
  /** A copy of the matrix, with these values in this column. */
  replaced(values: Float32Array): MatrixData;
  /** A copy of the matrix in which row `i` has this column's cell, text and lists included, from row `order[i]`. */
  reordered(order: Uint32Array): MatrixData;
}

/** The feature at this index of `data.schema.features`. */
export function featureColumn(data: MatrixData, index: number): FeatureColumn {
  const { rows, schema } = data;
  const feature = schema.features[index];
  const { origins, levels = 0 } = feature;
  const at = valueReader(data, index);
  function gathered(order?: Uint32Array): Float32Array {
    const out = new Float32Array(rows);
    for (let row = 0; row < rows; row++) out[row] = at(order ? order[row] : row);
    return out;
  }
  return {
    feature,
    at,
    values: () => gathered(),
    exact() {
      const digits = data.digits?.get(index);
      return digits instanceof Float64Array ? digits : undefined;
    },
    isSeen: (code) => isSeen(code, levels),
    scaled: (number) => (origins ? positionOf(origins, number) : number),
    unscaled: (value) => (origins ? valueAtPosition(origins, value) : value),
    replaced: (column) => withColumn(data, index, column),
    reordered(order) {
      const cells = data.typed?.get(index);
      return withColumn(data, index, gathered(order), cells && selectedCells(cells, order));
    },
  };
}

export function valueReader(
  { values, schema }: MatrixData,
  index: number,
): (row: number) => number {
  const stride = schema.features.length;
  return isSparse(values)
    ? (row) => sparseValue(values, row, index)
    : (row) => values[row * stride + index];
}

function withColumn(
  data: MatrixData,
  index: number,
  column: Float32Array,
  cells?: TypedColumn,
): MatrixData {
  if (isSparse(data.values))
    return { ...data, values: withSparseColumn(data.values, index, column) };
  const values = data.values.slice();
  const stride = data.schema.features.length;
  for (let row = 0; row < data.rows; row++) values[row * stride + index] = column[row];
  const [typed, digits] = [new Map(data.typed), new Map(data.digits)];
  digits.delete(index);
  if (cells) typed.set(index, cells);
  else typed.delete(index);
  return { ...data, values, typed, digits };
}
