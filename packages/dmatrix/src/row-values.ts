// Reads what a row carries besides its features: its label, weight and base margins.
import { type ErrorCode, GbtError, type WarningHandler } from "@gbt/core";
import { counted, show } from "@gbt/core/internal";
import { at, isKept } from "./matrix-data.js";
import type { Column, Place } from "./table.js";

export interface RowColumns {
  readonly label?: Column;
  readonly weight?: Column;
  readonly baseMargins?: readonly Column[];
}

export interface DropPolicy {
  readonly dropInvalidRows?: boolean;
  readonly onWarning: WarningHandler;
}

const isFloat32 = (value: number | undefined): boolean =>
  Number.isFinite(Math.fround(value ?? NaN));

/**
 * Checks every row's label, weight and base margins, and returns the last two. A row that is
 * dropped as invalid gets weight zero, so later rows keep their places.
 */
export function readRowValues(
  { label, weight, baseMargins = [] }: RowColumns,
  rows: number,
  place: Place,
  { dropInvalidRows, onWarning }: DropPolicy,
): { weights?: Float32Array; baseMargins?: Float32Array } {
  let weights = weight && new Float32Array(rows);
  const margins = new Float32Array(rows * baseMargins.length);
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
    const problem = `the ${role} in ${show(column.name)} is ${state}`;
    if (!dropInvalidRows) {
      const mayBeClass = column === label && text !== null && Number.isNaN(value);
      throw new GbtError(
        code,
        `${at(place, row)}, ${problem}. Correct it, or skip such rows with dropInvalidRows ` +
          `(--drop-invalid-rows).${mayBeClass ? " If it is a class, name the target in categorical (--categorical)." : ""}`,
      );
    }
    if (dropped++ === 0) firstProblem = `at ${place(row)}, ${problem}`;
    weights ??= new Float32Array(rows).fill(1);
    weights[row] = 0;
  }

  for (let row = 0; row < rows; row++) {
    if (weight && weights) {
      const value = weight.number(row) ?? NaN;
      if (!isFloat32(value)) reject(row, "INVALID_WEIGHT", "weight", weight);
      else if (value >= 0) weights[row] = value;
      else {
        throw new GbtError(
          "INVALID_WEIGHT",
          `${at(place, row)}, the weight in ${show(weight.name)} is ${value}. Weights cannot be ` +
            "negative; use 0 to leave a row out.",
        );
      }
    }
    // Text is a valid label: it names a class.
    if (label && isKept(weights, row) && !isFloat32(label.number(row) ?? 0)) {
      reject(row, "INVALID_LABEL", "label", label);
    }
    for (let k = 0; k < baseMargins.length; k++) {
      const value = baseMargins[k].number(row);
      margins[row * baseMargins.length + k] = value ?? NaN;
      if (isKept(weights, row) && !isFloat32(value)) {
        reject(row, "INVALID_BASE_MARGIN", "base margin", baseMargins[k]);
      }
    }
  }
  if (dropped > 0)
    onWarning(`Skipped ${counted(dropped, "invalid row")}; the first is ${firstProblem}.`);
  return { weights, baseMargins: baseMargins.length > 0 ? margins : undefined };
}
