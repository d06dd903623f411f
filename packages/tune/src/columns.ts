// Columns that shape the folds: features of the matrix, or any others of the table that it came from.
import { GbtError } from "@gbt/core";
import { didYouMean, missingWords, show, showColumn, showOption } from "@gbt/core/internal";
import type { Table, TableOptions } from "@gbt/dmatrix";
import {
  isSparse,
  type MatrixData,
  quantitiesIn,
  sparseValue,
  withMissing,
} from "@gbt/dmatrix/internal";

/** The table that a matrix was made from, and how. */
export interface Source {
  readonly table: Table;
  readonly options: TableOptions;
}

/** The rows of positive weight. */
export function usedRows({ rows, weights }: MatrixData): Uint32Array {
  const used = new Uint32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) if (!weights || weights[row] > 0) used[count++] = row;
  return used.subarray(0, count);
}

export function valueAt({ values, schema }: MatrixData, row: number, feature: number): number {
  return isSparse(values)
    ? sparseValue(values, row, feature)
    : values[row * schema.features.length + feature];
}

export function featureValues(data: MatrixData, feature: number): Float64Array {
  const out = new Float64Array(data.rows);
  for (let row = 0; row < out.length; row++) out[row] = valueAt(data, row, feature);
  return out;
}

/** The table's columns that are no features, and have no other role. */
export function unusedColumns({ schema }: MatrixData, source: Source | undefined): string[] {
  const { features, target, group, weight, baseMarginColumns } = schema;
  const used = new Set(
    [features.map(({ name }) => name), target, group, weight, baseMarginColumns].flat(),
  );
  return source?.table.columns.map(({ name }) => name).filter((name) => !used.has(name)) ?? [];
}

/** The code of an empty cell. */
export const NO_CODE = -1;

/** Numbers a column's different cells, in order of first appearance among the rows. */
export function codesOf(
  { table, options }: Source,
  name: string,
  rows: Iterable<number>,
): { codes: Int32Array; texts: string[] } {
  const column = withMissing(table.column(name), missingWords(options.missing));
  const numbers = new Map<string, number>();
  const codes = new Int32Array(table.rows).fill(NO_CODE);
  for (const row of rows) {
    const text = column.text(row);
    if (text === null || Number.isNaN(column.number(row))) continue;
    if (!numbers.has(text)) numbers.set(text, numbers.size);
    codes[row] = numbers.get(text) as number;
  }
  return { codes, texts: [...numbers.keys()] };
}

/** The column that the option `time` names. Every row that is used must have one. */
export function statedTimes(data: MatrixData, name: string, source?: Source): Float64Array {
  const { features } = data.schema;
  const index = features.findIndex((feature) => feature.name === name);
  const { levels, origins } = features[index] ?? {};
  const times = source
    ? quantitiesIn(source.table, name, source.options, data)?.values
    : index < 0 || levels !== undefined
      ? undefined
      : origins
        ? (data.digits?.get(index) as Float64Array)
        : featureValues(data, index);
  if (!times) {
    const others = features.map((one) => one.name).filter((one) => one !== name);
    throw new GbtError(
      "MISSING_COLUMN",
      `${showOption("time")} must name a column of numbers or dates, but it is ${show(name)}.${didYouMean(name, others)}`,
    );
  }
  const lacking = usedRows(data).find((row) => Number.isNaN(times[row]));
  if (lacking === undefined) return times;
  throw new GbtError(
    "INVALID_FEATURE",
    `At ${data.place(lacking)}, the time in ${showColumn(name)} is missing. Correct it, or remove the row.`,
  );
}
