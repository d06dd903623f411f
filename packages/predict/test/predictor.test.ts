import { DMatrix, featureColumn } from "@gbt/dmatrix";
import { Model, OWN_RULES } from "@gbt/model";
import { expect, test } from "vitest";
import { Predictor, predictBatches, predictionNames, predictMatrix } from "../src/index.js";

const stump = (round, feature, threshold, value) => ({
  round,
  output: 0,
  left: [1, -1, -1],
  right: [2, -1, -1],
  feature: [feature, -1, -1],
  threshold: [threshold, 0, 0],
  missingLeft: [1, 0, 0],
  value: [0, -value, value],
});

/** Feature 3 is a + b. */
const model = new Model({
  schema: {
    features: [{ name: "a" }, { name: "b" }, { name: "c", levels: 1, categories: ["seen"] }],
    named: true,
  },
  derived: [{ kind: "sum", columns: [0, 1] }],
  objective: { name: "test", parameters: {} },
  link: "identity",
  defaultOutput: "value",
  baseMargin: [10],
  linear: { weights: [0, 0.5, 0, 0.25], bias: [1] },
  rules: OWN_RULES,
  interval: { level: 0.9, trees: [stump(1, 3, 4, 0.5)], bands: [[0, -1, 2, -100]] },
  trees: [stump(1, 0, 2, 1), stump(2, 3, 5, 4), stump(3, 0, 1, 8), stump(4, 3, 3, 16)],
});
const rowsOf = (length, c = "seen") =>
  Array.from({ length }, (_, i) => ({ a: i % 4, b: i % 5, c }));
const eachRow = (rows, options?) =>
  Float32Array.from(rows.flatMap((row) => model.predict(row, options)));

test.each([7, 300])("%d rows have their derived features and intervals", async (length) => {
  const rows = rowsOf(length);
  for (const output of ["value", "leaf", "interval"])
    expect(await predictMatrix(model, rows, { output })).toEqual(eachRow(rows, { output }));
  expect(predictionNames(model, { output: "interval" })).toEqual(["prediction", "lower", "upper"]);
  expect(predictionNames(model, { output: "leaf", rounds: 2 })).toEqual(["tree_0", "tree_1"]);
});

test("rows that are encoded once can be changed, and predicted from fewer trees", async () => {
  const rows = rowsOf(9);
  const predictor = new Predictor(model, { rounds: 2 });
  const encoded = predictor.encode(rows);
  expect(await predictor.predict(encoded)).toEqual(eachRow(rows, { rounds: 2 }));
  expect(await predictor.predict(encoded, "margin", 1)).toEqual(eachRow(rows, { rounds: 1 }));

  const changed = featureColumn(encoded.rows, 0).replaced(new Float32Array(9).fill(3));
  expect(await predictor.with({ rounds: "all" }).predict(changed)).toEqual(
    eachRow(rows.map((row) => ({ ...row, a: 3 }))),
  );
});

test("takes the caller's own options, and refuses what the kernels could not read", async () => {
  const predictor = new Predictor(model, { step_size: 2 }, { stepSize: {} });
  expect(predictor.with({ strict: true }).options).toEqual({ stepSize: 2, strict: true });
  expect(() => new Predictor(model, { stepSize: 2 })).toThrow('Unknown parameter "stepSize"');

  const rows = rowsOf(2);
  const encoded = predictor.encode(rows);
  await expect(predictor.predict(encoded, "margin", 5)).rejects.toThrow("from 0 to 4");
  await expect(predictor.predict(encoded, "class")).rejects.toThrow("no class output");
  await expect(predictor.predict(encoded, "interval", 1)).rejects.toThrow("no interval output");
  for (const data of [rows, undefined, DMatrix.dense([1, 2, 0], { rows: 1, columns: 3 })])
    await expect(predictor.predict(data)).rejects.toThrow("encode() first");
});

test("batches give one warning for all their rows, after the last", async () => {
  const events = [];
  const batches = [rowsOf(2, "new"), rowsOf(3, "new")];
  const onWarning = (message) => events.push(message);
  for await (const { values } of predictBatches(model, batches, { onWarning })) events.push(values);
  expect(events).toEqual([
    ...batches.map((rows) => eachRow(rows)),
    expect.stringContaining('"c" has 5 values not seen'),
  ]);
});
