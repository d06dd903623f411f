// Training, retraining and validation data, in whatever form a program holds it.
import { OWN_RULES } from "@gbt/model";
import { describe, expect, test } from "vitest";
import { conform, DMatrix, readTrainingData, readValidationData } from "../src/index.js";
import { contentsOf, inBatches, matrixFor, quiet, range, trainingData } from "./matrices.js";

const rows = range(120, (n) => ({
  x: Math.sin(n),
  colour: ["red", "green", "blue"][n % 3],
  y: n / 4,
}));
const amount = rows.map(({ y }) => y);
const reference = matrixFor(rows);

test.each([
  ["a generator", () => rows.values()],
  [
    "a cursor that reuses its row",
    async function* () {
      const shared = {};
      for (const row of rows) yield Object.assign(shared, row);
    },
  ],
  [
    "a cursor of pages",
    async function* () {
      yield* inBatches(rows, 50)();
    },
  ],
  ["a stream", () => inBatches(rows, 50)],
])("%s gives the matrix of its rows", async (_, make) => {
  expect(contentsOf(await trainingData(make(), { target: "y" }))).toEqual(contentsOf(reference));
});

test("a stream's cells are counted over all its batches", async () => {
  const spelled = ["OSLO", "Oslo", "Oslo", "Oslo", "OSLO", "Bergen"].map((x, y) => ({ x, y }));
  const { schema } = await trainingData(inBatches(spelled, 2), { target: "y" });
  expect(schema.features[0].categories).toEqual(["Bergen", "Oslo"]);
});

test("a stream needs storage, and must start afresh", async () => {
  await expect(readTrainingData(() => [rows], { target: "y" })).rejects.toMatchObject({
    options: ["storage"],
  });
  const once = [rows].values();
  await expect(trainingData(() => once, { target: "y" })).rejects.toThrow("must start afresh");
});

describe("rows by position, with labels apart", () => {
  const nested = rows.map(({ x }, n) => [x, n, n % 3]);

  test("are a dense matrix", async () => {
    const flat = DMatrix.dense(nested.flat(), {
      rows: 120,
      columns: 3,
      labels: amount,
      categorical: [2],
    });
    expect(contentsOf(await trainingData(nested, { labels: amount, categorical: "f2" }))).toEqual(
      contentsOf(flat),
    );
  });

  test("row objects may have their labels apart too", async () => {
    const matrix = await trainingData(
      rows.map(({ y, ...row }) => row),
      { labels: amount },
    );
    expect(contentsOf(matrix).rows).toEqual(contentsOf(reference).rows);
  });

  test.each([
    [nested, {}, "needs labels"],
    [nested, { labels: amount.slice(1) }, "labels has 119 entries"],
    [nested, { labels: amount, target: "f0" }, "target is for named columns"],
    [[[1, 2], [3]], { labels: [0, 1] }, "row at index 1 has 1 entry"],
    [
      [
        [1, 2],
        [3, "x"],
      ],
      { labels: [0, 1] },
      'row index 1, column "f1" is "x"',
    ],
    [rows, { labels: amount, target: "y" }, "not both"],
    [[new Map([["x", 1]])], { labels: [0] }, "is a Map"],
  ])("a mistake is refused %#", (data, options, message) =>
    expect(trainingData(data, options)).rejects.toThrow(message),
  );
});

test.each([
  ["numbers as text", (row) => String(1.5 * (row % 20))],
  ["long ids", (row) => 123456789012345678n + BigInt(row % 3)],
  ["spellings", (row) => ["yes", "Yes", "no"][row % 3]],
])("labels that are %s mean the same beside arrays as beside columns", async (_, make) => {
  const x = Array.from({ length: 60 }, (_, row) => row);
  const options = { labels: x.map(make), ...quiet };
  const results = [];
  for (const data of [x.map((value) => [value]), { x }]) {
    const { schema, labels } = await trainingData(data, options);
    results.push([
      schema.classes,
      labels,
      conform(data, schema, { labelled: true, ...options }).labels,
    ]);
  }
  expect(results[0]).toEqual(results[1]);
});

describe("for a starting model", () => {
  const initModel = {
    schema: reference.schema,
    rules: OWN_RULES,
    parameters: { treeMethod: "hist" },
  };
  const fresh = [
    { size: 2, colour: "amber", x: 1, y: 0 },
    { size: 3, colour: "RED", x: 2, y: 1 },
  ];

  test.each([
    ["table", fresh],
    ["stream", inBatches(fresh, 1)],
    ["matrix", matrixFor(fresh)],
  ])("a %s adds categories and columns after the model's own", async (_, data) => {
    const { schema, rows: own } = contentsOf(await trainingData(data, { initModel }));
    expect(schema.features.map(({ name, categories }) => categories ?? name)).toEqual([
      "x",
      ["blue", "green", "red", "amber"],
      "size",
    ]);
    expect(own.map((row) => JSON.parse(row).values)).toEqual([
      [1, 3, 2],
      [2, 2, 3],
    ]);
  });

  test("the other modes add nothing", async () => {
    await expect(trainingData(fresh, { initModel, mode: "refresh" })).rejects.toMatchObject({
      columns: ["size"],
    });
    expect((await trainingData(fresh, { initModel, mode: "settled" })).schema).toBe(
      reference.schema,
    );
  });

  test.each([
    [{ mode: "refresh" }, "Give initModel"],
    [{ initModel: "model.json" }, "must be a model"],
  ])("%j is refused", (options, message) =>
    expect(trainingData(fresh, { target: "y", ...options })).rejects.toThrow(message),
  );

  test("a column cannot change its meaning", () =>
    expect(trainingData(fresh, { initModel, categorical: "x" })).rejects.toThrow("cannot change"));
});

test("validation sets go by name, and a mistake names its set", async () => {
  const read = (valid) =>
    readValidationData(valid, { schema: reference.schema, rules: OWN_RULES }, quiet);
  expect(Object.keys(await read(rows))).toEqual(["valid"]);
  expect(contentsOf((await read({ late: rows })).late)).toEqual(contentsOf(reference));
  await expect(read([rows, rows])).rejects.toThrow("by name, not in an array");
  await expect(read({ early: rows, late: [{ ...rows[0], y: null }] })).rejects.toThrow(
    'row index 0 of "late"',
  );
});
