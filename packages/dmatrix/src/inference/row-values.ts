// Reads what a row carries besides its features: its labels, weight, group, base margins and side columns.

import {
  counted,
  type ErrorCode,
  GbtError,
  type SideColumns,
  show,
  showColumn,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { atRow, isKept } from "../tables/rows.js";
import type { Column, Place } from "../tables/table.js";
import { type Tally, warnOfCount } from "../tables/tally.js";

export interface RowColumns {
  readonly labels?: readonly Column[];
  readonly group?: Column;
  readonly weight?: Column;
  readonly baseMargins?: readonly Column[];
  readonly side?: ReadonlyMap<string, Column>;
}

export interface RowValues {
  readonly weights?: Float32Array;
  /** Each row's ranking group, numbered in order of first appearance. */
  readonly groups?: Uint32Array;
  /** Row-major, with as many values a row as the model has outputs. */
  readonly baseMargins?: Float32Array;
  /** The base margins before rounding to float32, kept if that changed any. */
  readonly exactBaseMargins?: Float64Array;
  /** Arbitrary in rows of zero weight. */
  readonly side?: SideColumns;
}

export interface DropPolicy {
  readonly dropInvalidRows?: boolean;
  readonly onWarning: WarningHandler;
  /** For one of several batches: counts its skipped rows with theirs, and numbers its groups as they do. */
  readonly tally?: Tally;
  readonly groupNumbers?: Map<string | null, number>;
}

const isFloat32 = (value: number | undefined): boolean =>
  Number.isFinite(Math.fround(value ?? NaN));

/**
 * Checks every row's labels, weight, group, base margins and side values, and returns all but the labels. A row
 * that is dropped as invalid gets weight zero, so later rows keep their places.
 */
export function readRowValues(
  { labels = [], weight, group, baseMargins = [], side = new Map() }: RowColumns,
  rows: number,
  place: Place,
  policy: DropPolicy,
): RowValues {
  let weights = weight && new Float32Array(rows);
  const margins = new Float64Array(rows * baseMargins.length);
  let dropped = 0;
  let firstProblem = "";

  function reject(row: number, code: ErrorCode, role: string, column: Column): void {
    const text = column.text(row);
    const value = column.number(row);
    const state =
      text === null
        ? "missing"
        : Number.isNaN(value)
          ? `missing (${show(text)})`
          : value === undefined
            ? `${show(text)}, not a number`
            : `${text}, not a finite float32`;
    const problem = `the ${role} in ${showColumn(column.name)} is ${state}`;
    if (!policy.dropInvalidRows) {
      const mayBeClass =
        labels.length === 1 && column === labels[0] && text !== null && Number.isNaN(value);
      throw new GbtError(
        code,
        `${atRow(place, row)}, ${problem}. Correct it, or skip such rows with ` +
          `${showOption("dropInvalidRows")}.${mayBeClass ? ` If it is a class, name the target in ${showOption("categorical")}.` : ""}`,
      );
    }
    if (dropped++ === 0) firstProblem = `at ${place(row)}, ${problem}`;
    weights ??= new Float32Array(rows).fill(1);
    weights[row] = 0;
  }

  const anything = labels.length + baseMargins.length > 0 || weight || group;
  for (let row = 0; anything && row < rows; row++) {
    if (weight && weights) {
      const value = weight.number(row) ?? NaN;
      if (!isFloat32(value)) reject(row, "INVALID_WEIGHT", "weight", weight);
      else if (value >= 0) weights[row] = value;
      else {
        throw new GbtError(
          "INVALID_WEIGHT",
          `${atRow(place, row)}, the weight in ${showColumn(weight.name)} is ${value}. Weights cannot be ` +
            "negative; use 0 to leave a row out.",
        );
      }
    }
    for (let k = 0; k < labels.length && isKept(weights, row); k++) {
      if (!isLabel(labels[k].number(row), k, labels.length))
        reject(row, "INVALID_LABEL", "label", labels[k]);
    }
    if (group && isKept(weights, row) && group.text(row) === null)
      reject(row, "INVALID_GROUP", "group", group);
    for (let k = 0; k < baseMargins.length; k++) {
      const value = baseMargins[k].number(row);
      margins[row * baseMargins.length + k] = value ?? NaN;
      if (isKept(weights, row) && !isFloat32(value)) {
        reject(row, "INVALID_BASE_MARGIN", "base margin", baseMargins[k]);
      }
    }
  }
  const sideValues = Array.from(side, ([name, column]): [string, Float64Array] => {
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      if (!isKept(weights, row)) continue;
      values[row] = column.number(row) ?? NaN;
      if (!isFloat32(values[row])) reject(row, "INVALID_FEATURE", "value", column);
    }
    return [name, values];
  });
  const describe = (total: number): string =>
    `Skipped ${counted(total, "invalid row")}; the first is ${firstProblem}.`;
  if (dropped > 0)
    warnOfCount(policy, { code: "SKIPPED_ROWS", subject: "", count: dropped, describe });
  return {
    weights,
    groups: group && numberGroups(group, rows, weights, policy.groupNumbers),
    baseMargins: baseMargins.length > 0 ? new Float32Array(margins) : undefined,
    exactBaseMargins: losesDigits(margins) ? margins : undefined,
    side: side.size > 0 ? Object.fromEntries(sideValues) : undefined,
  };
}

/** Whether rounding to float32 changes any. */
export function losesDigits(numbers: Float64Array): boolean {
  for (let at = 0; at < numbers.length; at++)
    if (Math.abs(numbers[at] - Math.fround(numbers[at])) > 0) return true;
  return false;
}

/** A lone label may be text, a class. The second of two may be infinite, a survival time's upper bound. */
function isLabel(value: number | undefined, index: number, count: number): boolean {
  if (value === undefined) return count === 1;
  return isFloat32(value) || (value === Infinity && index === 1 && count === 2);
}

function numberGroups(
  column: Column,
  rows: number,
  weights: Float32Array | undefined,
  numbers = new Map<string | null, number>(),
): Uint32Array {
  const groups = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) {
    if (!isKept(weights, row)) continue;
    const id = column.text(row);
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    groups[row] = numbers.get(id) as number;
  }
  return groups;
}
