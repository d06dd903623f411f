// What a report is told of a model on labelled rows.
import { GbtError, type Metric, type Notation, type Schema } from "@gbt/core";
import { type MatrixData, selectedRows, type Table, type TableOptions } from "@gbt/dmatrix";
import { copyRows, quantitiesIn } from "@gbt/dmatrix/internal";
import type { ResultArray } from "@gbt/predict";
import { inGroups } from "../evaluation/predicted.js";

export interface PredictedRows {
  /** Of positive weight, with each group's together. */
  readonly rows: MatrixData;
  /** Row-major. */
  readonly margins: ResultArray;
  /** For a model with intervals: each row's lower and upper bound, or NaN. */
  readonly bounds?: ResultArray;
}

export interface Assessment extends PredictedRows {
  /** How the labels were written. */
  readonly notation?: Notation;
  /** The first is the one that counts most. */
  readonly scores: readonly (Pick<Metric, "higherIsBetter" | "bestAt"> & {
    readonly metric: string;
    readonly score: number;
    readonly baseline: number;
  })[];
}

/** Only those that are `wanted`, with each group's together. */
export function predictedAmong(
  { rows, margins, bounds }: PredictedRows,
  wanted: Uint32Array,
): PredictedRows {
  const listed = inGroups(rows, wanted);
  const isAll = listed.length === rows.rows && listed.every((row, at) => row === at);
  if (isAll) return { rows, margins, bounds };
  return {
    rows: selectedRows(rows, listed),
    margins: copyRows(margins, margins.length / rows.rows, listed),
    bounds: bounds && copyRows(bounds, 2, listed),
  };
}

/** How the table writes its one column of numeric labels: as dates, say, or percentages. */
export function labelNotation(
  table: Table | undefined,
  { target = [], classes }: Pick<Schema, "target" | "classes">,
  options: TableOptions,
  rows: Pick<MatrixData, "rows" | "weights">,
): Notation | undefined {
  const [name, ...others] = [target].flat();
  if (classes || others.length > 0 || !table?.has(name)) return undefined;
  try {
    return quantitiesIn(table, name, options, rows)?.notation;
  } catch (error) {
    // The model's own rules read what a table alone may leave in doubt.
    if (error instanceof GbtError) return undefined;
    throw error;
  }
}
