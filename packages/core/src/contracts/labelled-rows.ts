// What objectives and metrics are both given.
import type { SideColumns } from "./side.js";

/** The labels that an objective or a metric can work with. */
export interface LabelRule {
  /** Whether a label is allowed. */
  accepts(label: number): boolean;
  /** Completes "needs …", for the error message: "labels from 0 to 1". */
  readonly expected: string;
}

/** Labelled rows. The arrays are reused: read them during the call, and never write. */
export interface LabelledRows {
  /** `targets` values a row, row-major. */
  readonly labels: Float32Array;
  /** Labels a row. */
  readonly targets: number;
  /** Positive. Absent when all are 1. */
  readonly weights?: Float32Array;
  /** The side columns of these same rows. */
  readonly side?: SideColumns;
}

/** The weight of the ranking group of rows `first…end`: the mean of theirs. That of equal weights is exact. */
export function groupWeight(weights: Float32Array | undefined, first: number, end: number): number {
  if (!weights) return 1;
  let sum = 0;
  for (let row = first; row < end; row++) sum += weights[row];
  return Math.fround(sum / (end - first));
}

/** What a link with one margin per class needs. */
export function classLabels(classes: number): LabelRule {
  return {
    accepts: (label) => Number.isInteger(label) && label >= 0 && label < classes,
    expected: `class indices from 0 to ${classes - 1} as labels`,
  };
}
