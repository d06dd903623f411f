import { GbtError } from "@gbt/core";
import { canonicalOptions, show, showColumn } from "@gbt/core/internal";
import { rowIndex } from "../tables/table.js";
import {
  type ArrayOptions,
  arrayData,
  arrayOptions,
  checkCount,
  checkLength,
} from "./array-options.js";
import { allocateValues, at, type MatrixData } from "./matrix-data.js";

export interface DenseOptions extends ArrayOptions {
  readonly rows: number;
}

export function denseData(
  source: ArrayLike<number | null | undefined>,
  given: DenseOptions,
): MatrixData {
  const options = canonicalOptions(given, { rows: {}, ...arrayOptions }) as unknown as DenseOptions;
  const { rows, columns } = options;
  checkCount("rows", rows, 0);
  const valuesOf = (names: readonly string[]): Float32Array => {
    checkLength("values", source, rows * columns, `${rows} rows × ${columns} columns`);
    return source instanceof Float32Array ? source : copyValues(source, rows, names);
  };
  return arrayData(rows, options, valuesOf, source);
}

function copyValues(
  source: ArrayLike<unknown>,
  rows: number,
  names: readonly string[],
): Float32Array {
  const values = allocateValues(rows, names.length);
  for (let cell = 0; cell < values.length; cell++) {
    const value = source[cell] ?? NaN;
    if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "boolean") {
      throw new GbtError(
        "INVALID_FEATURE",
        `${at(rowIndex, Math.floor(cell / names.length))}, column ${showColumn(names[cell % names.length])} ` +
          `is ${show(value)}, but DMatrix.dense takes numbers. For text, use DMatrix.fromTable().`,
      );
    }
    values[cell] = Number(value);
  }
  return values;
}
