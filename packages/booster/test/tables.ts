// Tables with named columns, and the least that trains on them and reads the result.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { rmse } from "@gbt/metrics";
import { logistic, softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { boost } from "../src/index.js";

/** Columns with missing values, few and many categories, and a target of each kind. */
export function table(rows, seed = 0) {
  const column = (name, make) => {
    const key = randomKey(seed, name);
    return Array.from({ length: rows }, (_, row) => make(random(key, row), row));
  };
  const features = {
    x: column("x", (u) => u),
    gappy: column("gappy", (u) => (u < 0.2 ? null : u)),
    colour: column("colour", (u) => ["red", "green", "blue"][Math.floor(3 * u)]),
    shop: column("shop", (u) => `s${Math.floor((u * rows) / 30)}`),
    noise: column("noise", (u) => Math.round(20 * u)),
  };
  const amount = column(
    "y",
    (u, row) =>
      3 * features.x[row] + (features.gappy[row] ?? 2) + (features.colour[row] === "red") + u / 4,
  );
  return { features, amount, weights: column("w", (u) => (u < 0.1 ? 0 : 2 * u)) };
}

export const rowsOf = (columns) =>
  Object.values(columns)[0].map((_, row) =>
    Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[row]])),
  );

/** Rows from `make(draw, row)`, where each call of `draw` gives another number from 0 to 1, and `draw.bell` a roughly normal one. */
export function drawn(rows, make, seed = 0) {
  return Array.from({ length: rows }, (_, row) => {
    const key = randomKey(seed, "drawn", row);
    let calls = 0;
    const draw = () => random(key, calls++);
    draw.bell = () => 2 * (draw() + draw() + draw() - 1.5);
    return make(draw, row);
  });
}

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
