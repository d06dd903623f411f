import type { Collective } from "@gbt/core";
import { gather, MAX_CLASSES } from "@gbt/core/internal";
import { findClasses } from "../inference/labels.js";
import { type DMatrix, dataOf, matrixOf } from "./dmatrix.js";
import { isKept, labelsOf, type MatrixData } from "./matrix-data.js";

/** The same data, with each different numeric label made a class: 1…K, −1 and +1, any gaps. */
export function withNumericClasses(matrix: DMatrix): DMatrix {
  const data = dataOf(matrix);
  const { labels, classes } = findClasses(
    String(data.schema.target ?? "labels"),
    exactLabelOf(data),
    data,
    data.labelValues,
  );
  const schema = { ...data.schema, classes };
  return matrixOf({ ...data, labels, exactLabels: undefined, labelValues: undefined, schema });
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
  for (let at = 0; at < labels.length; at++)
    if ((!weights || isKept(weights, Math.floor(at / targets))) && !test(labels[at])) return false;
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
    if (own.size <= MAX_CLASSES) own.add(label);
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
