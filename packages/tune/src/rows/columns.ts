// Columns that shape the folds: features of the matrix, or any others of the table that it came from.
import { didYouMean, GbtError, show, showColumn, showOption } from "@gbt/core";
import { featureColumn, type MatrixData, type Table, type TableOptions } from "@gbt/dmatrix";
import { quantitiesIn, withMissing } from "@gbt/dmatrix/internal";
import { missingWords } from "@gbt/model/internal";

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

export interface Times {
  /** By row. */
  readonly values: Float64Array;
  readonly isDate: boolean;
}

/** A column of numbers or dates. Without a table, it must be a feature. */
function timesIn(data: MatrixData, name: string, source?: Source): Times | undefined {
  if (source) {
    const read = quantitiesIn(source.table, name, source.options, data);
    return read && { values: read.values, isDate: read.notation?.kind === "date" };
  }
  const { features } = data.schema;
  const index = features.findIndex((feature) => feature.name === name);
  if (index < 0 || features[index].levels !== undefined) return undefined;
  const { origins, notation } = features[index];
  const column = featureColumn(data, index);
  const values = origins ? column.exact() : new Float64Array(column.values());
  return values && { values, isDate: notation?.kind === "date" };
}

/** Of a column that a model's own table had. Another need not have it, nor be readable there. */
export function readableTimes(data: MatrixData, name: string, source?: Source): Times | undefined {
  try {
    return timesIn(data, name, source);
  } catch (error) {
    if (error instanceof GbtError) return undefined;
    throw error;
  }
}

/** The column that the option `time` names. Every row that is used must have one. */
export function statedTimes(data: MatrixData, name: string, source?: Source): Float64Array {
  const { features } = data.schema;
  const times = timesIn(data, name, source)?.values;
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
