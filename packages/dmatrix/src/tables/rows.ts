import type { Place } from "./table.js";

/** The rows being looked at. Those of zero weight decide nothing and cause no error. */
export interface RowContext {
  readonly rows: number;
  readonly weights?: Float32Array;
  /** Where the rows stand for those of a longer column: for how many each does. */
  readonly counts?: readonly number[];
  readonly place: Place;
}

/** "At row index 3" or "At data.csv, line 5", to open a message. */
export function atRow(place: Place, row: number): string {
  return `At ${place(row)}`;
}

/** Whether a row takes part in training. A row of zero weight is as good as absent. */
export function isKept(weights: Float32Array | undefined, row: number): boolean {
  return weights === undefined || weights[row] > 0;
}

/** How many rows of the training data a row stands for. */
export function countOf({ weights, counts }: RowContext, row: number): number {
  return isKept(weights, row) ? (counts?.[row] ?? 1) : 0;
}
