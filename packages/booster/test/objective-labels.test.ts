import { DMatrix } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { encodeLabels } from "../src/rows/objective-labels.js";

function encoded(y, traits, categorical) {
  const data = DMatrix.fromTable(
    { x: y.map((_, row) => row), y },
    { target: "y", categorical, onWarning() {} },
  );
  const { schema, labels } = encodeLabels(data, traits, categorical);
  return [schema.classes, [...labels]];
}

test.each([
  [[1, -1, 1], { link: "logistic" }, [-1, 1], [1, 0, 1]],
  [[0, 0.5, 1], { link: "logistic" }, undefined, [0, 0.5, 1]],
  [[1, 2, 1], { link: "logistic", task: "regression" }, undefined, [1, 2, 1]],
  [[7, 2, 40], { link: "softmax" }, [2, 7, 40], [1, 0, 2]],
  [[0, 3, 1], { link: "argmax", outputs: 5 }, undefined, [0, 3, 1]],
  [["01", "10", "02"], { link: "identity" }, undefined, [1, 10, 2]],
  [[true, false], { link: "identity", scope: "group" }, undefined, [1, 0]],
])("%j under %j", (y, traits, classes, labels) => {
  expect(encoded(y, traits)).toEqual([classes, labels]);
});

test("a target that is declared categorical keeps its classes", () => {
  expect(encoded(["01", "10"], { link: "identity" }, "y")[0]).toEqual(["01", "10"]);
});

test("a count of classes must be that of the labels, and more than one", () => {
  expect(() => encoded([1, 5, 9], { link: "softmax", outputs: 4 })).toThrow(
    "3 classes (1, 5, 9), but 4",
  );
  expect(() => encoded([5, 5], { link: "softmax" })).toThrow("only one class, 5");
});
