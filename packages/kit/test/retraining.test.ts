import { describe, expect, test } from "vitest";
import { month } from "../../../testing/stores.js";
import { DMatrix, loadModel, predictMatrix, readTable, saveModel, train } from "../src/index.js";

const [first, later] = [month(200, false), month(200, true)];
const quiet = { onWarning() {} };
const few = { rounds: 8, maxDepth: 3, threads: 1 };
const start = await train(first, { target: "y", ...few });
const predictions = (model, rows, options) => predictMatrix(model, rows, { ...quiet, ...options });

async function listening(rows, options) {
  const said = [];
  const model = await train(rows, { ...few, ...options, onWarning: (text) => said.push(text) });
  return { model: loadModel(saveModel(model)), said };
}

test("new stores get their own demands, and the old rounds predict what they did", async () => {
  const { model, said } = await listening(later, { initModel: start, rounds: 25 });
  const demand = (store) => model.predict({ store, price: 0.5, promoted: false }, { strict: true });
  expect(Math.abs(demand("low") - 100)).toBeLessThan(25);
  expect(Math.abs(demand("high") - 500)).toBeLessThan(25);
  expect(said).toEqual([
    expect.stringContaining('2 new categories, which the new rounds learn: "high", "low"'),
  ]);
  expect(await predictions(model, later, { rounds: 8 })).toEqual(await predictions(start, later));
});

test("a table, a DMatrix and a stream give one model, and rows of no weight add nothing", async () => {
  const rows = later.map((row, at) => ({
    ...row,
    w: at % 7 ? 1 : 0,
    ...(at === 7 && { store: "x" }),
  }));
  const options = { initModel: start, ...few, ...quiet };
  const model = await train(rows, { ...options, weight: "w" });
  expect(model.schema.features[0].categories).toEqual([..."abcde", "high", "low"]);
  const streamed = await train(() => [rows.slice(0, 3), rows.slice(3)], {
    ...options,
    weight: "w",
  });
  expect(saveModel(streamed)).toBe(saveModel(model));
  const matrix = DMatrix.fromTable(rows, { target: "y", weight: "w" });
  expect((await train(matrix, options)).trees).toEqual(model.trees);
});

test("new codes, and a LibSVM file's new features, are learned", async () => {
  const codes = (count) => Array.from({ length: 60 }, (_, row) => [row % count]);
  const labels = (count) => codes(count).map(([code]) => 10 * code);
  const initModel = await train(codes(3), { labels: labels(3), categorical: [0], ...few });
  const { model, said } = await listening(codes(5), { labels: labels(5), initModel, eta: 1 });
  expect([3, 4].map((code) => Math.round(model.predict([code])))).toEqual([30, 40]);
  expect(said).toEqual([]);

  const file = (index) => readTable(new File([`0 1:1\n9 ${index}:1\n`.repeat(20)], "rows.svm"));
  const sparse = await listening(await file(5), { initModel: await train(await file(2), few) });
  expect(sparse.model.schema.features.at(-1)).toEqual({ name: "f5" });
});

describe("a column that the model lacks", () => {
  const wider = later.map((row, at) => ({ ...row, size: at % 2, y: row.y + 300 * (at % 2) }));
  const names = ({ schema }) => schema.features.map(({ name }) => name);

  test("is used if it is new, and stays out if it was left out", async () => {
    const { model, said } = await listening(wider, { initModel: start });
    expect(said).toContainEqual(expect.stringContaining('"size" is a new feature'));
    expect(model.predict({ ...wider[0], size: 1 }) - model.predict(wider[0])).toBeGreaterThan(200);

    const without = (await listening(wider, { initModel: start, ignore: "size" })).model;
    expect(names((await listening(wider, { initModel: without })).model)).toEqual(names(start));
    const asked = await listening(wider, { initModel: without, numeric: "size" });
    expect([names(asked.model), asked.model.schema.ignored]).toEqual([names(model), undefined]);
  });

  test("is refused by name where the file cannot tell which, or no split is to change", async () => {
    const old = loadModel(JSON.stringify({ ...JSON.parse(saveModel(start)), version: 1 }));
    await expect(train(wider, { initModel: old, ...quiet })).rejects.toThrow('does not use "size"');
    expect(names((await listening(wider, { initModel: old, numeric: "size" })).model)).toContain(
      "size",
    );
    await expect(train(wider, { initModel: start, refresh: true })).rejects.toThrow(
      'none on "size"',
    );
  });
});

test("with noise for labels and true ones to validate on, the starting model comes back", async () => {
  const initModel = await train(first, { target: "y", ...few, rounds: 25 });
  const noise = later.map((row, at) => ({ ...row, y: (at * 7919) % 1000 }));
  const options = { initModel, valid: month(100, false, 5), earlyStoppingRounds: 3 };
  const { model, said } = await listening(noise, options);
  expect([model.trees, model.schema]).toEqual(
    [initModel.trees, initModel.schema].map((part) => JSON.parse(JSON.stringify(part))),
  );
  expect([model.bestRound, model.history[0].scores.length]).toEqual([25, 28]);
  expect(said.at(-1)).toContain("In 3 rounds, the validation rmse never beat that of initModel");
  const better = await listening(later, { ...options, valid: month(100, true, 5) });
  expect(better.model.bestRound).toBeGreaterThan(25);
});

test.each([
  [{ initModel: undefined, target: "y" }, "needs the model"],
  [{ derive: "dates" }, "keeps the features"],
])("a refresh refuses case %#", (options, message) =>
  expect(train(later, { initModel: start, refresh: true, ...quiet, ...options })).rejects.toThrow(
    message,
  ),
);
