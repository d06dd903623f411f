import { type ClassLabel, GbtError } from "@gbt/core";
import { MAX_CLASSES, show, showColumn, showList, showOption } from "@gbt/core/internal";
import { isMostlyNumbers } from "../columns/features.js";
import {
  at,
  byCodePoint,
  isKept,
  type MatrixData,
  type RowContext,
} from "../matrices/matrix-data.js";
import type { Column } from "../tables/table.js";

export interface Labels extends Pick<MatrixData, "labels" | "exactLabels" | "targets"> {
  readonly classes?: readonly ClassLabel[];
}

/** Reads training labels. In a lone column, numbers stay numbers, and text or booleans become classes. */
export function inferLabels(columns: readonly Column[], context: RowContext): Labels {
  if (columns.length !== 1) return numericLabels(columns, context);
  const [column] = columns;
  const { rows, weights, counts, place } = context;
  const labels = new Float32Array(rows);
  let numbers = 0;
  let booleans = 0;
  let words = 0;
  let firstWord = -1;
  let exact = true;
  for (let row = 0; row < rows; row++) {
    if (!isKept(weights, row)) continue;
    const value = column.number(row);
    const count = counts ? counts[row] : 1;
    if (value === undefined) {
      if (words === 0) firstWord = row;
      words += count;
      continue;
    }
    labels[row] = value;
    exact &&= labels[row] === value;
    if (typeof column.cell?.(row) === "boolean") booleans += count;
    else numbers += count;
  }

  if (booleans > 0 && numbers + words === 0) {
    return findClasses(column.name, (row) => labels[row] === 1, context);
  }
  if (!isMostlyNumbers(numbers, words)) {
    return findClasses(column.name, (row) => column.text(row) as string, context);
  }
  if (words > 0) {
    throw new GbtError(
      "INVALID_LABEL",
      `${at(place, firstWord)}, the label in ${showColumn(column.name)} is ${show(column.text(firstWord))}, ` +
        `but ${numbers} of the ${numbers + words} labels are numbers. Correct it, list the word ` +
        `in ${showOption("missing")}, or name the target in ` +
        `${showOption("categorical")} if its values are classes.`,
    );
  }
  if (exact) return { labels };
  return { labels, exactLabels: Float64Array.from(labels, (_, row) => column.number(row) ?? NaN) };
}

/** Several labels a row, which must have been checked to be numbers; or none. */
function numericLabels(columns: readonly Column[], { rows, weights }: RowContext): Labels {
  const targets = columns.length;
  if (targets === 0) return {};
  const labels = new Float32Array(rows * targets);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < targets && isKept(weights, row); k++)
      labels[row * targets + k] = columns[k].number(row) as number;
  }
  return { labels, targets };
}

/** Makes a class of each different label, in ascending order. `all` has those of other rows too. */
export function findClasses(
  name: string,
  labelAt: (row: number) => ClassLabel,
  { rows, weights }: RowContext,
  all?: Iterable<ClassLabel>,
): Labels & { readonly classes: readonly ClassLabel[] } {
  const found = new Set<ClassLabel>(all);
  for (let row = 0; !all && row < rows && found.size <= MAX_CLASSES; row++)
    if (isKept(weights, row)) found.add(labelAt(row));
  if (found.size > MAX_CLASSES) {
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `${show(name)} has more than ${MAX_CLASSES} different labels, the limit for classes. ` +
        "To predict a quantity, give numeric labels and a regression objective.",
    );
  }
  const classes = [...found].sort((a, b) =>
    typeof a === "string" ? byCodePoint(a, b as string) : Number(a) - Number(b),
  );
  const indices = new Map(classes.map((label, index) => [label, index]));
  const labels = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    if (isKept(weights, row)) labels[row] = indices.get(labelAt(row)) as number;
  }
  return { labels, classes };
}

/** Reads labels with the meaning that they had in training: as numbers, or as those classes. */
export function encodeLabels(
  columns: readonly Column[],
  classes: readonly ClassLabel[] | undefined,
  context: RowContext,
): Labels {
  if (columns.length !== 1) return numericLabels(columns, context);
  const [column] = columns;
  const { rows, weights, place } = context;
  const byText = new Map(classes?.map((label, index) => [String(label), index]));
  const byNumber = new Map(
    classes?.flatMap((label, index) => (typeof label === "string" ? [] : [[Number(label), index]])),
  );
  // Between the classes 0 and 1, a label may be a probability.
  const soft = classes?.length === 2 && classes[0] === 0 && classes[1] === 1;

  function labelOf(row: number): number | undefined {
    const value = column.number(row);
    if (!classes || (soft && value !== undefined && value >= 0 && value <= 1)) return value;
    return byNumber.get(value as number) ?? byText.get(column.text(row) as string);
  }

  const labels = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const label = isKept(weights, row) ? labelOf(row) : 0;
    if (label === undefined) {
      throw new GbtError(
        "INVALID_LABEL",
        `${at(place, row)}, the label in ${showColumn(column.name)} is ${show(column.text(row))}, but ` +
          (classes
            ? `the classes in training were ${showList(classes)}. Correct it, or train on that class too.`
            : "the labels in training were numbers. Correct it, or remove the row."),
      );
    }
    labels[row] = label;
  }
  const exact = labels.every((label) => label === Math.fround(label));
  return { labels: new Float32Array(labels), exactLabels: exact ? undefined : labels };
}
