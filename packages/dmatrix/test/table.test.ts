import fc from "fast-check";
import { expect, test } from "vitest";
import { conform } from "../src/conform/conform.js";
import { DMatrix } from "../src/index.js";

const columns = {
  size: [1, null, 3n],
  colour: ["red", "blue", undefined],
  ok: [true, false, true],
  y: ["b", "a", "b"],
};
const training = DMatrix.fromTable(columns, { target: "y" });
const { schema } = training;

function conformed(data, options = {}) {
  const warnings = [];
  const result = conform(data, schema, {
    labelled: false,
    onWarning: (text) => warnings.push(text),
    ...options,
  });
  return { values: [...result.values], labels: result.labels && [...result.labels], warnings };
}

test("rows and columns give the same matrix", () => {
  const rows = [
    { size: 1, colour: "red", ok: true, y: "b" },
    { y: "a", colour: "blue", ok: false },
    { size: 3, ok: true, y: "b" },
  ];
  for (const matrix of [training, DMatrix.fromTable(rows, { target: "y" })]) {
    expect(matrix.schema.features).toEqual([
      { name: "size" },
      { name: "colour", levels: 2, categories: ["blue", "red"], caseless: true },
      { name: "ok" },
    ]);
    expect([[...matrix.values], [...matrix.labels]]).toEqual([
      [1, 1, 1, NaN, 0, 0, 3, NaN, 1],
      [1, 0, 1],
    ]);
  }
});

test("categories are in code-point order, which is UTF-8's byte order", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "B", "é", "\uffee", "😀"),
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (cells) => {
      const { schema, values } = DMatrix.fromTable({ cells });
      const { categories } = schema.features[0];
      expect(categories).toEqual(
        [...new Set(cells)].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))),
      );
      expect(Array.from(values, (code) => categories[code])).toEqual(cells);
    }),
  );
});

test("rows of zero weight add no category and no class", () => {
  const table = { a: ["x", "y", "z"], b: [1, 2, "?"], y: ["p", "q", "r"], w: [1, 1, 0] };
  const { features, classes } = DMatrix.fromTable(table, { target: "y", weight: "w" }).schema;
  expect([features[0].categories, features[1], classes]).toEqual([
    ["x", "y"],
    { name: "b" },
    ["p", "q"],
  ]);
});

test("options declare categories, classes, missing values and columns to ignore", () => {
  const table = { zip: [10, 9, 10], n: [1, -999, "?"], id: [new Date(), 0, 0], y: [2, 1, 2] };
  const matrix = DMatrix.fromTable(table, {
    target: "y",
    categorical: ["zip", "y"],
    ignore: ["id"],
    missing: ["?", -999],
  });
  expect([matrix.schema.features[0].categories, matrix.schema.classes]).toEqual([
    ["10", "9"],
    ["1", "2"],
  ]);
  expect([...matrix.values]).toEqual([0, 1, 1, NaN, 0, NaN]);
  expect([...conform({ zip: [9], n: [-999] }, matrix.schema, { labelled: false }).values]).toEqual([
    1,
    NaN,
  ]);
});

const mostlyNumbers = Array.from({ length: 20 }, (_, row) => (row === 7 ? "pending" : row));
const ids = Array.from({ length: 65_536 }, (_, row) => `id${row}`);
test.each([
  [
    columns,
    { target: "Y" },
    /no column "Y" to use as the label.*Did you mean "y".*"size", "colour"/,
  ],
  [columns, { target: "y", weight: "y" }, /"y" cannot be both/],
  [columns, { ignore: ["sise"] }, /Did you mean "size"/],
  [{ y: [1] }, { target: "y" }, /no feature columns/],
  [[], { target: "y" }, /no rows/],
  [{ a: [1, 2], b: [1] }, {}, /"b" has 1 value, but column "a" has 2/],
  [{ a: 1 }, {}, /"a" must be an array/],
  [[[1, 2]], {}, /row index 0 is an Array/],
  ["data.csv", {}, /await readTable/],
  [Promise.resolve(), {}, /got a Promise/],
  [{ a: [1, {}] }, {}, /row index 1, column "a" holds an Object/],
  [{ a: [1, 1e300] }, {}, /row index 1, column "a" is 1e\+300/],
  [{ a: mostlyNumbers }, {}, /row index 7, column "a" is "pending".*missing.*categorical/],
  [
    { a: ids.slice(0, 20), y: mostlyNumbers },
    { target: "y" },
    /row index 7, the label in "y" is "pending"/,
  ],
  [{ ids }, { categorical: "ids" }, /"ids" has more than 65535 different values/],
  [{ a: ids, y: ids }, { target: "y" }, /more than 10000 different labels/],
])("refuses table %#", (table, options, message) => {
  expect(() => DMatrix.fromTable(table, options)).toThrow(message);
});

test("new data is matched by name, whatever its order and its own categories", () => {
  const table = { extra: [0, 0], y: ["b", "b"], ok: [0, 1], colour: ["red", "red"], size: [5, 6] };
  for (const data of [table, DMatrix.fromTable(table, { target: "y" })]) {
    expect(conformed(data, { labelled: true })).toEqual({
      values: [5, 1, 0, 6, 1, 1],
      labels: [1, 1],
      warnings: [],
    });
  }
});

test("unseen categories are counted, or refused when strict", () => {
  const table = { size: [1, 1, 1], colour: ["red", "teal", "pink"], ok: [1, 1, 1] };
  const codes = DMatrix.dense([1, 1, 1, 1, 2, 1, 1, 7, 1], {
    rows: 3,
    columns: 3,
    featureNames: ["size", "colour", "ok"],
    categorical: [1],
  });
  for (const data of [table, DMatrix.fromTable(table), codes]) {
    expect(conformed(data).warnings).toEqual([
      expect.stringMatching(/"colour" has 2 values not seen.*row index 1/),
    ]);
    expect(() => conformed(data, { strict: true })).toThrow(/row index 1, column "colour"/);
  }
});

test.each([
  [{ size: [1], ok: [1] }, /no column "colour" that the model needs/],
  [DMatrix.dense([1, 2], { rows: 1, columns: 2 }), /takes 3 features, but the data has 2/],
  [{ ...columns, size: [1, "big", 2] }, /row index 1, column "size" is "big", but it held numbers/],
  [
    { ...columns, y: ["a", "b", "c"] },
    /row index 2.*is "c", but the classes in training were "a", "b"/,
  ],
  [DMatrix.dense([1, 0, 1], { rows: 1, columns: 3 }), /no labels/],
])("refuses new data %#", (data, message) => {
  expect(() =>
    conformed(data, { labelled: Object.hasOwn(data, "y") || data instanceof DMatrix }),
  ).toThrow(message);
});
