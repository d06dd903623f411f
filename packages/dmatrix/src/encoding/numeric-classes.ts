import { type Collective, gather, LIMITS } from "@gbt/core";
import { readNotation } from "@gbt/model/internal";
import { checkClassCount } from "../inference/classes.js";
import { labelFields, labelsOf, type MatrixData } from "../matrices/matrix-data.js";
import { isKept } from "../tables/rows.js";
import { type DMatrix, dataOf, matrixOf } from "./dmatrix.js";

/** The same data, with each different numeric label made a class: 1…K, −1 and +1, any gaps. */
export function withNumericClasses(matrix: DMatrix): DMatrix {
  const data = dataOf(matrix);
  const { rows, weights, labelValues } = data;
  const labelOf = exactLabelOf(data);
  const found = new Set(labelValues);
  for (let row = 0; !labelValues && row < rows && found.size <= LIMITS.classes; row++)
    if (isKept(weights, row)) found.add(labelOf(row));
  checkClassCount(String(data.schema.target ?? "labels"), found.size);
  const classes = [...found].sort((a, b) => a - b);
  const indices = new Map(classes.map((label, index) => [label, index]));
  const labels = new Float32Array(rows);
  for (let row = 0; row < rows; row++)
    if (isKept(weights, row)) labels[row] = indices.get(labelOf(row)) as number;
  const schema = { ...data.schema, classes };
  return matrixOf({ ...data, labels, exactLabels: undefined, labelValues: undefined, schema });
}

/** The same data with numbers for labels, if its classes are all digits, or `booleans` that are to be 0 and 1. */
export function withClassesAsNumbers(matrix: DMatrix, booleans = false): DMatrix {
  const data = dataOf(matrix);
  const { classes, ...schema } = data.schema;
  const numbers = classes?.map(String).map((text) => {
    if (/^-?\d+$/.test(text)) return Number(text);
    return booleans ? readNotation({ kind: "boolean" }, text) : undefined;
  });
  if (!numbers || numbers.includes(undefined)) return matrix;
  const labels = Float64Array.from(labelsOf(data), (index) => numbers[index] as number);
  return matrixOf({ ...data, schema, ...labelFields(labels, 1), labelValues: undefined });
}

/** Streamed data keeps each row's exact label only if the rounded one does not show it. */
function exactLabelOf(data: MatrixData): (row: number) => number {
  const { exactLabels, labelValues = [] } = data;
  if (exactLabels) return (row) => exactLabels[row];
  const labels = labelsOf(data);
  const unrounded = new Map(
    [...labelValues].toReversed().map((label) => [Math.fround(label), label]),
  );
  return (row) => unrounded.get(labels[row]) ?? labels[row];
}

/** Whether the test holds for the labels of every row that takes part in training. */
export function everyLabel(matrix: DMatrix, test: (label: number) => boolean): boolean {
  const data = dataOf(matrix);
  const { weights, targets = 1, labelValues = [] } = data;
  if (!labelValues.every((label: number) => test(Math.fround(label)))) return false;
  const labels = labelsOf(data);
  // Labels that are tested are mostly of a few classes.
  let passed = 0;
  for (let at = 0; at < labels.length; at++) {
    const label = labels[at];
    const bit = label === (label & 31) ? 1 << label : 0;
    if (passed & bit) continue;
    if (test(label)) passed |= bit;
    else if (isKept(weights, Math.floor(at / targets))) return false;
  }
  return true;
}

/** Tells a process's data of the others' labels, so that the two functions above agree in all. */
export async function withSharedLabels(matrix: DMatrix, collective: Collective): Promise<DMatrix> {
  const data = dataOf(matrix);
  if (collective.size === 1 || (data.targets ?? 1) > 1) return matrix;
  const labelOf = exactLabelOf(data);
  const own = new Set<number>();
  let [least, most] = [Infinity, -Infinity];
  for (let row = 0; row < data.rows; row++) {
    if (!isKept(data.weights, row)) continue;
    const label = labelOf(row);
    if (own.size <= LIMITS.classes) own.add(label);
    [least, most] = [Math.min(least, label), Math.max(most, label)];
  }
  // Its own come first, for `exactLabelOf`.
  const known = new Set([
    ...(data.labelValues ?? []),
    ...own,
    ...(own.size > 0 ? [least, most] : []),
  ]);
  for (const part of await gather(collective, Float64Array.from(known)))
    for (const label of part) known.add(label);
  return matrixOf({ ...data, labelValues: Float64Array.from(known) });
}
