// Data that a program already holds, in whatever form its libraries give.
import * as aq from "arquero";
import { describe, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import {
  DMatrix,
  evaluate,
  fit as fitModel,
  predictMatrix,
  report,
  shapValues,
  train,
} from "../src/index.js";

const quiet = { onWarning() {} };
const { features, amount } = table(120);
const rows = rowsOf({ ...features, y: amount });
const usual = { target: "y", rounds: 4, ...quiet };
const reference = await train(rows, usual);

describe.each([
  [
    "a generator",
    function* () {
      yield* rows;
    },
  ],
  ["a Set", () => new Set(rows)],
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
      for (let first = 0; first < rows.length; first += 50) yield rows.slice(first, first + 50);
    },
  ],
  [
    "an Arquero table, filtered and ordered",
    () =>
      aq
        .from([...rows, rows[0]].map((row, n) => ({ ...row, n })).reverse())
        .filter(aq.escape(({ n }) => n < rows.length))
        .orderby("n")
        .select(aq.not("n")),
  ],
])("%s", (_, make) => {
  test("trains, validates, predicts and scores as its rows do", async () => {
    const model = await train(make(), { ...usual, valid: { only: make() } });
    expect(model.trees).toEqual(reference.trees);
    expect(model.history[0].scores.at(-1)).toBe((await evaluate(model, make())).rmse);
    for (const use of [predictMatrix, shapValues])
      expect(await use(model, make())).toEqual(await use(reference, rows));
    expect((await fitModel(make(), { ...usual, threads: 1 })).summary.trainedRows).toBe(
      rows.length,
    );
  });
});

test("a report goes through a cursor once", async () => {
  expect(await report(reference, rows.values())).toBe(await report(reference, rows));
});

describe("rows by position, with labels apart", () => {
  const nested = rows.map(({ x, gappy, noise }) => [x, gappy, noise % 3]);
  const flat = DMatrix.dense(nested.flat(), {
    rows: rows.length,
    columns: 3,
    labels: amount,
    categorical: [2],
  });

  test("are a dense matrix", async () => {
    const model = await train(nested, { labels: amount, categorical: "f2", rounds: 4 });
    expect(model.trees).toEqual((await train(flat, { rounds: 4 })).trees);
    expect([...(await predictMatrix(model, nested))]).toEqual(
      nested.map((row) => model.predict(row)),
    );
    expect(await evaluate(model, nested, { labels: amount })).toEqual(await evaluate(model, flat));
    expect(
      (await fitModel(nested, { labels: amount.map((y) => (y > 3 ? "high" : "low")), rounds: 2 }))
        .classes,
    ).toEqual(["high", "low"]);
  });
});

test("rows that have been used up are refused, not taken for none", async () => {
  async function* later() {
    yield* rows;
  }
  for (const source of [rows.values(), later()]) {
    const model = await train(source, usual);
    await expect(predictMatrix(model, source)).rejects.toThrow("only once");
  }
});

async function warningsOf(data, options) {
  const warnings = [];
  await train(data, { rounds: 1, ...options, onWarning: (text) => warnings.push(text) });
  return warnings;
}

test("multi:softmax warns when its indices could be taken for the labels", async () => {
  expect(
    await warningsOf(
      { z: [1, 2, 3], y: [0, 10, 20] },
      { target: "y", objective: "multi:softmax", minChildWeight: 0 },
    ),
  ).toEqual([expect.stringContaining('output "class"')]);
});

test("validation sets that could mislead are refused, or warned of", async () => {
  await expect(
    train(rows, { ...usual, valid: { 2024: rows, 2023: rows }, earlyStoppingRounds: 1 }),
  ).rejects.toThrow("reorders names");
  const matrix = (more) => DMatrix.dense([1, 2], { rows: 2, columns: 1, labels: [1, 2], ...more });
  expect(await warningsOf(matrix({ baseMargins: [5, 5] }), { valid: matrix() })).toEqual([
    expect.stringContaining('"valid" has none'),
  ]);
});
