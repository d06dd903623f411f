import { type DMatrix, dataOf, matrixOf } from "./dmatrix.js";
import { findClasses } from "./labels.js";
import { isKept, labelsOf } from "./matrix-data.js";

/** The same data, with each different numeric label made a class: 1…K, −1 and +1, any gaps. */
export function withNumericClasses(matrix: DMatrix): DMatrix {
  const data = dataOf(matrix);
  const numbers = data.exactLabels ?? labelsOf(data);
  const { labels, classes } = findClasses(
    String(data.schema.target ?? "labels"),
    (row) => numbers[row],
    data,
  );
  return matrixOf({ ...data, labels, exactLabels: undefined, schema: { ...data.schema, classes } });
}

/** Whether the test holds for the labels of every row that takes part in training. */
export function everyLabel(matrix: DMatrix, test: (label: number) => boolean): boolean {
  const data = dataOf(matrix);
  const { weights, targets = 1 } = data;
  return labelsOf(data).every(
    (label, at) => !isKept(weights, Math.floor(at / targets)) || test(label),
  );
}
