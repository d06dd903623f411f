import { type Absent, GbtError, type Schema, type SparseRows } from "@gbt/core";
import { counted, MAX_CELLS } from "@gbt/core/internal";
import type { Place } from "../tables/table.js";

/** What a DMatrix holds. */
export interface MatrixData {
  readonly schema: Schema;
  readonly rows: number;
  /** Row-major or sparse; NaN is missing, and categories are codes. */
  readonly values: Float32Array | SparseRows;
  /** For streamed data, which only training reads: where the values are. `values` is then empty. */
  readonly stored?: StoredValues;
  /** Whether sparse data said what its absent entries are. If not, a model's rule decides. */
  readonly absentDeclared?: boolean;
  /** Row-major numbers, or indices into `schema.classes`. Arbitrary in rows of zero weight. */
  readonly labels?: Float32Array;
  /** Labels per row. Default 1. */
  readonly targets?: number;
  /** Each row's ranking group, numbered in order of first appearance. */
  readonly groups?: Uint32Array;
  /** Numeric labels before rounding to float32, kept if that changed any: they may name classes. */
  readonly exactLabels?: Float64Array;
  /** The different labels, unrounded, of all batches and processes: enough to tell if they can be classes. */
  readonly labelValues?: Float64Array;
  readonly weights?: Float32Array;
  /** Row-major, with as many values a row as the model has outputs. */
  readonly baseMargins?: Float32Array;
  readonly place: Place;
}

/** Row-major values that are not in memory. */
export interface StoredValues {
  /** If they were sparse: what the absent entries, now written out, stood for. */
  readonly absent?: Absent;
  /** Fills `into` with the rows from `first` on. */
  read(first: number, into: Float32Array): void;
}

/** The rows being encoded. Those of zero weight decide nothing and cause no error. */
export interface RowContext {
  readonly rows: number;
  readonly weights?: Float32Array;
  /** Where the rows stand for those of a longer column: for how many each does. */
  readonly counts?: readonly number[];
  readonly place: Place;
}

export function allocateValues(rows: number, columns: number): Float32Array {
  checkCellCount(rows, columns);
  return new Float32Array(rows * columns);
}

export function checkCellCount(rows: number, columns: number): void {
  if (rows * columns <= MAX_CELLS) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `${rows} rows of ${columns} columns are more than the limit of ${MAX_CELLS} values.`,
  );
}

/** "At row index 3" or "At data.csv, line 5", to open a message. */
export function at(place: Place, row: number): string {
  return `At ${place(row)}`;
}

/** Whether a row takes part in training. A row of zero weight is as good as absent. */
export function isKept(weights: Float32Array | undefined, row: number): boolean {
  return weights === undefined || weights[row] > 0;
}

/** Orders text by code point, which `<` does not do beyond the basic plane. */
export function byCodePoint(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a[i] !== b[i]) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

export function labelsOf({ labels }: MatrixData): Float32Array {
  if (labels) return labels;
  throw new GbtError(
    "INVALID_LABEL",
    "The data has no labels. Give labels to DMatrix.dense(), or target to DMatrix.fromTable().",
  );
}

export function checkBaseMargins(
  { baseMargins, rows }: Pick<MatrixData, "baseMargins" | "rows">,
  outputs: number,
): void {
  if (!baseMargins || baseMargins.length === rows * outputs) return;
  throw new GbtError(
    "INVALID_BASE_MARGIN",
    `There ${baseMargins.length === rows ? "is" : "are"} ${counted(baseMargins.length / rows, "base margin")} ` +
      `a row, but the model has ${counted(outputs, "output")}. Give one per output.`,
  );
}
