import { canonicalOptions, GbtError, show, showColumn, warnOnConsole } from "@gbt/core";
import { unwrapped } from "@gbt/model/internal";
import { Rounding, remarkOnOrigins, withOrigins } from "../inference/precision.js";
import { type Digits, digitsOf } from "../matrices/digits.js";
import { allocateValues, checkCellCount, type MatrixData } from "../matrices/matrix-data.js";
import { storeColumn } from "../matrices/store.js";
import { atRow } from "../tables/rows.js";
import { rowIndex } from "../tables/table.js";
import { refuseAbsentOption } from "./absent-options.js";
import {
  type ArrayOptions,
  arrayData,
  arrayOptions,
  checkCount,
  checkLength,
  type LabelReader,
} from "./array-options.js";

type Values = ArrayLike<number | null | undefined>;

/** The options of `DMatrix.dense`. */
export interface DenseOptions extends ArrayOptions {
  readonly rows: number;
}

/** For an array of rows, whose shape shows. */
export function nestedData(
  source: readonly Values[],
  given: Partial<DenseOptions> = {},
  labelReader?: LabelReader,
): MatrixData {
  const { rows = source.length, columns = source[0].length } = given;
  checkLength("values", source, rows, "one per row");
  checkCellCount(rows, columns);
  const flat = new Float64Array(rows * columns);
  const cells: unknown[] = [];
  source.forEach((row, index) => {
    checkLength(`The row at index ${index}`, row, columns, "as many as there are columns");
    for (let column = 0; column < columns; column++) cells[column] = unwrapped(row[column]);
    copyNumbers(cells, flat.subarray(index * columns), index, given.featureNames);
  });
  return denseData(flat, { ...given, rows, columns }, labelReader);
}

export function denseData(
  source: Values,
  given: DenseOptions,
  labelReader?: LabelReader,
): MatrixData {
  const options = canonicalOptions(
    given,
    { rows: {}, ...arrayOptions },
    refuseAbsentOption,
  ) as unknown as DenseOptions;
  const { rows, columns } = options;
  checkCount("rows", rows, 0);
  const valuesOf = (names: readonly string[]): Float32Array => {
    checkLength("values", source, rows * columns, `${rows} rows × ${columns} columns`);
    if (source instanceof Float32Array) return source;
    const values = allocateValues(rows, columns);
    copyNumbers(source, values, 0, names);
    return values;
  };
  const data = arrayData(rows, options, valuesOf, source, labelReader);
  return source instanceof Float32Array ? data : withDigits(data, source, options);
}

/** Checks and copies row-major cells, of which the first opens this row. */
function copyNumbers(
  source: ArrayLike<unknown>,
  out: Float32Array | Float64Array,
  firstRow: number,
  names: readonly string[] | undefined,
): void {
  for (let cell = 0; cell < source.length; cell++) {
    const value = source[cell] ?? NaN;
    if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "boolean") {
      const columns = names?.length ?? source.length;
      throw new GbtError(
        "INVALID_FEATURE",
        `${atRow(rowIndex, firstRow + Math.floor(cell / columns))}, column ${showColumn(names?.[cell % columns] ?? `f${cell}`)} ` +
          `is ${show(value)}, but an array of values takes numbers. For text, give row objects, or use DMatrix.fromTable().`,
      );
    }
    out[cell] = Number(value);
  }
}

/** Gives origins to the features of a 64-bit source that float32 would merge. */
function withDigits(
  data: MatrixData,
  source: Values,
  { onWarning = warnOnConsole }: DenseOptions,
): MatrixData {
  const { rows, schema } = data;
  const stride = schema.features.length;
  const digits = new Map<number, Digits>();
  const features = schema.features.map((plain, index) => {
    if (plain.levels !== undefined) return plain;
    const number = (row: number): number => Number(source[row * stride + index] ?? NaN);
    const rounding = new Rounding().addColumn({ number }, data).data;
    const feature = withOrigins(plain, rounding);
    const exact = digitsOf(feature, rounding, () =>
      Float64Array.from({ length: rows }, (_, row) => number(row)),
    );
    if (exact) digits.set(index, exact);
    if (exact instanceof Float64Array)
      storeColumn(data.values as Float32Array, index, feature, exact);
    return feature;
  });
  remarkOnOrigins(features, onWarning);
  return { ...data, schema: { ...schema, features }, digits };
}
