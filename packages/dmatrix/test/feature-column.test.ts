// One feature of a matrix, read and replaced.

import { expect, test } from "vitest";
import { DMatrix, dataOf, featureColumn, inputsOf, matrixOf, selectedRows } from "../src/index.js";
import { quiet, range } from "./matrices.js";

const dense = DMatrix.dense([
  [1, 0, 3],
  [0, 5, 0],
  [7, 0, 9],
]);
const sparse = DMatrix.csr(
  { offsets: [0, 2, 3, 5], indices: [0, 2, 1, 0, 2], values: [1, 3, 5, 7, 9] },
  { columns: 3, absent: "zero" },
);

test.each([
  ["dense", dense],
  ["sparse", sparse],
])("of %s rows", (_, matrix) => {
  const column = featureColumn(dataOf(matrix), 1);
  expect([column.at(1), [...column.values()], column.exact()]).toEqual([5, [0, 5, 0], undefined]);
  expect([...matrixOf(column.replaced(Float32Array.of(2, NaN, 4))).values]).toEqual([
    1,
    2,
    3,
    0,
    NaN,
    0,
    7,
    4,
    9,
  ]);
  expect([...matrixOf(column.reordered(Uint32Array.of(1, 2, 0))).values]).toEqual([
    1, 5, 3, 0, 0, 0, 7, 0, 9,
  ]);
  expect([...matrix.values]).toEqual([1, 0, 3, 0, 5, 0, 7, 0, 9]);
  expect([...matrixOf(selectedRows(dataOf(matrix), Uint32Array.of(2, 0))).values]).toEqual([
    7, 0, 9, 1, 0, 3,
  ]);
});

test("origins are applied and undone", () => {
  const x = range(9, (n) => 1.7e9 + n);
  const column = featureColumn(dataOf(DMatrix.fromTable({ x }, quiet)), 0);
  expect([
    [...column.exact()],
    [...column.values()].map(column.unscaled),
    column.scaled(1.7e9 + 2),
  ]).toEqual([x, x, 0.25]);
});

test("only the schema's codes are seen", () => {
  const { isSeen } = featureColumn(dataOf(DMatrix.fromTable({ x: ["a", "b"] })), 0);
  expect([-1, 0, 0.5, 1, 2, NaN].map(isSeen)).toEqual([false, true, false, true, false, false]);
});

test("text moves with its rows", () => {
  const data = dataOf(DMatrix.fromTable({ x: ["one", "two words"] }, { text: "x" }));
  expect(inputsOf(featureColumn(data, 0).reordered(Uint32Array.of(1, 0)), [0])(0)).toEqual([
    "two words",
  ]);
});
