import { DMatrix, dataOf } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { inferTask } from "../src/tasks/infer-task.js";

const repeated = (labels, times) => labels.flatMap((label) => Array(times).fill(label));
const upTo = (count) => [...Array(count).keys()];

test.each([
  [["a", "b"], "twoClasses"],
  [[-1, 1], "twoClasses"],
  [repeated([3, 5, 8], 3), "classes"],
  [repeated(upTo(26), 3), "classes"],
  [[...repeated(upTo(5), 9), 9], "classes"],
  [[...repeated(upTo(26), 4), 26], "classes"],
  [[...repeated([0, 5], 20), 11, 17, 23, 42, 70, 99], "numbers"],
  [upTo(6), "numbers"],
  [repeated([0.5, 1.5, 2.5], 9), "numbers"],
  [repeated(upTo(40), 3), "numbers"],
  [[7, 7, 7], "numbers"],
])("labels %j are taken for %s", (y, kind) => {
  const matrix = DMatrix.fromTable({ x: y.map((_, row) => row), y }, { target: "y" });
  expect(inferTask(dataOf(matrix), {}).kind).toBe(kind);
});
