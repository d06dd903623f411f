import {
  type Absent,
  counted,
  GbtError,
  isSparse,
  LIMITS,
  type Schema,
  type SparseRows,
} from "@gbt/core";
import type { Content } from "@gbt/model";
import { losesDigits, type RowValues } from "../inference/row-values.js";
import { spellOut } from "../tables/sparse-rows.js";
import type { Place } from "../tables/table.js";
import type { Digits } from "./digits.js";

export type TypedColumn = Float64Array | readonly Content[];

/**
 * What a DMatrix holds: `dataOf` gives it, and `matrixOf` wraps it. Never change one; spread it into another.
 * The members that are marked "Private" may change in any release, so only pass them on.
 */
export interface MatrixData extends RowValues {
  readonly schema: Schema;
  readonly rows: number;
  /** Row-major or sparse; NaN is missing, and categories are codes. */
  readonly values: Float32Array | SparseRows;
  /** Private. By feature, what rounding `values` to float32 lost. */
  readonly digits?: ReadonlyMap<number, Digits>;
  /** Private. By feature, what `values` cannot hold and derivations need: free text, lists, and dates with all their digits. */
  readonly typed?: ReadonlyMap<number, TypedColumn>;
  /** Private. For each row, a number that is the same for those that must share any fold. Default: its group's. */
  readonly units?: Uint32Array;
  /** Private. For streamed data, which only training reads: where the values are. `values` is then empty. */
  readonly stored?: StoredValues;
  /** Private. Whether sparse data said what its absent entries are. If not, a model's rule decides. */
  readonly absentDeclared?: boolean;
  /** Row-major numbers, or indices into `schema.classes`. Arbitrary in rows of zero weight. */
  readonly labels?: Float32Array;
  /** Labels per row. Default 1. */
  readonly targets?: number;
  /** Numeric labels before rounding to float32, kept if that changed any. */
  readonly exactLabels?: Float64Array;
  /** Private. The different labels, unrounded, of all batches and processes: enough to tell if they can be classes. */
  readonly labelValues?: Float64Array;
  /** Private. Whether these are a fold's share of some rows, and so may happen to hold one label only. */
  readonly partial?: boolean;
  /** Says where a row came from, for a message. */
  readonly place: Place;
}

/** Row-major values that are not in memory. */
export interface StoredValues {
  /** If they were sparse: what the absent entries, now written out, stood for. */
  readonly absent?: Absent;
  /** Fills `into` with the rows from `first` on. */
  read(first: number, into: Float32Array): void;
}

export function allocateValues(rows: number, columns: number): Float32Array {
  checkCellCount(rows, columns);
  return new Float32Array(rows * columns);
}

/** Row-major. Sparse rows are written out in full. */
export function denseValues({ values, rows, schema }: MatrixData): Float32Array {
  return isSparse(values)
    ? spellOut(values, 0, rows, allocateValues(rows, schema.features.length))
    : values;
}

export function checkCellCount(rows: number, columns: number): void {
  if (rows * columns <= LIMITS.cells) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `${rows} rows of ${columns} columns are more than the limit of ${LIMITS.cells} values.`,
  );
}

/** Labels whose spread is under this share of their size have at most a few thousand float32 among them, and so need an origin. */
export const NARROW = 1 / 4096;

export type LabelFields = Pick<MatrixData, "labels" | "exactLabels" | "targets">;

/** Row-major labels, so many a row, as a matrix holds them. */
export function labelFields(exact: Float64Array, targets: number): LabelFields {
  if (targets === 0) return {};
  return {
    labels: new Float32Array(exact),
    exactLabels: losesDigits(exact) ? exact : undefined,
    ...(targets > 1 && { targets }),
  };
}

/** Refuses data that has no labels. */
export function labelsOf({ labels }: MatrixData): Float32Array {
  if (labels) return labels;
  throw new GbtError(
    "INVALID_LABEL",
    "The data has no labels. Give labels with it, or name its target.",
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
