// The least that trains on a table and reads the result.
import { DMatrix } from "@gbt/dmatrix";
import { rmse } from "@gbt/metrics";
import { logistic, softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { rowsOf } from "../../../testing/tables.js";
import { boost } from "../src/index.js";

/** `boost` on a table. The objective follows the labels, and a validation table is scored by rmse. */
export async function train(
  rows,
  { target = "y", weight, group, ignore, features, side, valid, ...options } = {},
) {
  const columns = { target, weight, group, ignore, features, side, onWarning() {} };
  const read = (own) => (own instanceof DMatrix ? own : DMatrix.fromTable(own, columns));
  const matrix = read(rows);
  const classes = matrix.schema.classes?.length;
  return boost(matrix, {
    objective: classes > 2 ? softmax(classes) : classes ? logistic : squaredError,
    splitFinder: hist(),
    ...(valid && { valid: read(valid), metrics: [rmse] }),
    ...options,
  });
}

/** By the model's own walk, row after row. */
export const predictions = (model, rows, options) =>
  (Array.isArray(rows) ? rows : rowsOf(rows)).flatMap((row) => model.predict(row, options));

export function rootMeanSquare(model, columns) {
  const squares = predictions(model, columns).map((own, row) => (own - columns.y[row]) ** 2);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}
