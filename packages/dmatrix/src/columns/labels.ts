// Labels in their own type: 64-bit numbers, or indices of classes.
import { type ClassLabel, GbtError, show, showColumn, showList } from "@gbt/core";
import { categoryCode } from "@gbt/model";
import { atRow, isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";

/** Row-major, and 0 in rows of zero weight. Several columns must have been checked to be numbers. */
export function readLabels(
  columns: readonly Column[],
  classes: readonly ClassLabel[] | undefined,
  { rows, weights, place }: RowContext,
): Float64Array {
  const labels = new Float64Array(rows * columns.length);
  columns.forEach((column, target) => {
    const labelOf = classes ? classReader(column, classes) : (row: number) => column.number(row);
    for (let row = 0; row < rows; row++) {
      const label = isKept(weights, row) ? labelOf(row) : 0;
      if (label === undefined) {
        throw new GbtError(
          "INVALID_LABEL",
          `${atRow(place, row)}, the label in ${showColumn(column.name)} is ${show(column.text(row))}, but ` +
            (classes
              ? `the classes in training were ${showList(classes)}. Correct it, or train on that class too.`
              : "the labels in training were numbers. Correct it, or remove the row."),
        );
      }
      labels[row * columns.length + target] = label;
    }
  });
  return labels;
}

/** Text finds a class in any letter case, unless classes differ only in that. */
function classReader(
  column: Column,
  classes: readonly ClassLabel[],
): (row: number) => number | undefined {
  const lookup = { categories: classes.map(String), caseless: true };
  const byNumber = new Map(
    classes.flatMap((label, index) => (typeof label === "string" ? [] : [[Number(label), index]])),
  );
  // Between the classes 0 and 1, a label may be a probability.
  const soft = classes.length === 2 && classes[0] === 0 && classes[1] === 1;
  return (row) => {
    const value = column.number(row);
    if (soft && value !== undefined && value >= 0 && value <= 1) return value;
    const index = byNumber.get(value as number) ?? categoryCode(lookup, column.text(row) ?? "");
    if (index >= 0) return index;
    // Typed data has the number 1 where a file had "01".
    const spelled = value === undefined ? -1 : categoryCode(lookup, value);
    return spelled >= 0 ? spelled : undefined;
  };
}
