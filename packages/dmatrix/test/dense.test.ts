import { expect, test } from "vitest";
import { DMatrix } from "../src/index.js";
import { withNumericClasses } from "../src/internal.js";

const dense = (options, values = [1, 2, 3, 4, 5, 6]) =>
  DMatrix.dense(values, { rows: 3, columns: 2, ...options });

test("a Float32Array is used in place; other arrays are converted", () => {
  const values = Float32Array.of(1, 2, 3, 4, 5, 6);
  expect(dense({}, values).values).toBe(values);
  expect([...dense({}, [0, null, undefined, NaN, 0.1, 7n]).values]).toEqual([
    0,
    NaN,
    NaN,
    NaN,
    Math.fround(0.1),
    7,
  ]);
});

test("a categorical column has its largest weighted code plus one levels", () => {
  const { schema } = dense({ featureNames: ["a", "b"], categorical: ["b"], weights: [1, 1, 0] });
  expect(schema).toEqual({ named: true, features: [{ name: "a" }, { name: "b", levels: 5 }] });
});

test.each([
  [
    ["no", "yes", "no"],
    ["no", "yes"],
    [0, 1, 0],
  ],
  [
    [true, false, true],
    [false, true],
    [1, 0, 1],
  ],
  [[0.5, 2, 1], undefined, [0.5, 2, 1]],
])("labels %j", (labels, classes, encoded) => {
  const matrix = dense({ labels });
  expect([matrix.schema.classes, [...matrix.labels]]).toEqual([classes, encoded]);
});

test("numeric classes keep digits that a float32 would lose", () => {
  const matrix = withNumericClasses(dense({ labels: [2 ** 24 + 1, -3, 2 ** 24] }));
  expect([matrix.schema.classes, [...matrix.labels]]).toEqual([
    [-3, 2 ** 24, 2 ** 24 + 1],
    [2, 0, 1],
  ]);
});

test("invalid rows can be skipped, with a warning", () => {
  const warnings = [];
  const matrix = dense({
    labels: [1, Infinity, null],
    dropInvalidRows: true,
    onWarning: (text) => warnings.push(text),
  });
  expect([...matrix.weights]).toEqual([1, 0, 0]);
  expect(warnings).toEqual([expect.stringMatching(/2 invalid rows; the first is at row index 1/)]);
});

test.each([
  [
    { rows: 4 },
    undefined,
    "INVALID_SHAPE",
    "values has 6 entries, but should have 8 (4 rows × 2 columns)",
  ],
  [{ columns: undefined }, undefined, "INVALID_SHAPE", "columns must be an integer"],
  [{ labels: [1, 2] }, undefined, "INVALID_SHAPE", "labels has 2 entries, but should have 3"],
  [{ baseMargins: [1, 2, 3, 4] }, undefined, "INVALID_SHAPE", "baseMargins has 4 entries"],
  [{ featureNames: ["a", "a"] }, undefined, "INVALID_SHAPE", 'Duplicate column name "a"'],
  [{ lables: [] }, undefined, "INVALID_PARAMETER", 'Did you mean "labels"?'],
  [{ categorical: [2] }, undefined, "MISSING_COLUMN", "categorical lists 2"],
  [{ labels: [1, NaN, 2] }, undefined, "INVALID_LABEL", /row index 1.*missing.*dropInvalidRows/],
  [{ labels: [1, 2, 1e39] }, undefined, "INVALID_LABEL", /row index 2.*1e\+39/],
  [
    { weights: [1, -2, -3], dropInvalidRows: true },
    undefined,
    "INVALID_WEIGHT",
    /row index 1.*is -2/,
  ],
  [{ weights: [1, 1, NaN] }, undefined, "INVALID_WEIGHT", /row index 2.*dropInvalidRows/],
  [{ baseMargins: [0, -Infinity, 0] }, undefined, "INVALID_BASE_MARGIN", /row index 1.*-Infinity/],
  [{}, [1, 2, 3, -Infinity, 5, 6], "INVALID_FEATURE", /row index 1, column "f1" is -Infinity/],
  [{}, [1, 2, 3, 4, "5", 6], "INVALID_FEATURE", /row index 2, column "f0" is "5"/],
  [{ categorical: [0] }, [1, 2, 1.5, 4, 5, 6], "INVALID_FEATURE", /row index 1.*is 1.5/],
  [{ categorical: [0] }, [-1, 2, 1, 4, 5, 6], "INVALID_FEATURE", /row index 0.*is -1/],
])("refuses %j", (options, values, code, message) => {
  expect(() => dense(options, values)).toThrow(message);
  expect(() => dense(options, values)).toThrow(expect.objectContaining({ code }));
});
