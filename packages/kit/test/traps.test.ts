// Tables whose cells are easily misread, from the file to the predictions.
import { describe, expect, test } from "vitest";
import {
  DMatrix,
  evaluate,
  fit as fitModel,
  loadModel,
  predictMatrix,
  readTable,
  saveModel,
  train,
} from "../src/index.js";

const quiet = { onWarning() {} };
const trap = (name) => readTable(new URL(`fixtures/traps/${name}`, import.meta.url), quiet);
const reopened = (model) => loadModel(saveModel(model));
const learn = async (data, options) =>
  reopened(await train(data, { target: "y", rounds: 30, ...quiet, ...options }));
const quickFit = async (data, options) =>
  reopened(await fitModel(data, { target: "y", eta: 0.2, threads: 1, ...quiet, ...options }));
const predict = async (model, data) => [...(await predictMatrix(model, data, quiet))];
const numbersOf = (table, name) =>
  Array.from({ length: table.rows }, (_, row) => table.column(name).number(row));
const worstError = (a, b) => Math.max(...a.map((value, row) => Math.abs(value - b[row])));
async function warningsOf(work) {
  const warnings = [];
  await work({ onWarning: (_, warning) => warnings.push(warning) });
  return warnings;
}

describe("the traps", () => {
  test("label-precision: predictions are within 3 of the labels", async () => {
    const table = await trap("label-precision.csv");
    const model = await quickFit(table, { target: "finished_at" });
    expect(worstError(await predict(model, table), numbersOf(table, "finished_at"))).toBeLessThan(
      3,
    );
  });

  test("feature-precision: four accounts are told apart", async () => {
    const table = await trap("feature-precision.csv");
    const model = await quickFit(table, { target: "spend" });
    expect(worstError(await predict(model, table), numbersOf(table, "spend"))).toBeLessThan(1);
    expect(model.predict({ account: 730000000000001012n })).toBeCloseTo(20.5, 0);
  });

  test("stray-few-levels: rooms is numeric", async () => {
    const model = await quickFit(await trap("stray-few-levels.csv"));
    expect(model.schema.features).toEqual([{ name: "rooms" }]);
    expect(
      worstError(await predict(model, await trap("stray-few-levels.new.csv")), [11.5, 11.5, 0.5]),
    ).toBeLessThan(1);
  });

  test("missing-label-code: four rows are skipped, in training and in scoring", async () => {
    const table = await trap("missing-label-code.csv");
    const options = { missing: -999, dropInvalidRows: true };
    const said = await warningsOf((hooks) => learn(table, { ...options, ...hooks }));
    expect(said.map(({ message }) => message)).toEqual([
      expect.stringContaining("Skipped 4 invalid rows"),
    ]);
    const { rmse } = await evaluate(await quickFit(table, options), table, {
      dropInvalidRows: true,
      ...quiet,
    });
    expect(rmse).toBeLessThan(0.2);
  });

  test("case-variants: two classes", async () => {
    const table = await trap("case-variants.csv");
    const model = await quickFit(table, { target: "renewed" });
    expect(model.classes).toEqual(["no", "yes"]);
    expect((await evaluate(model, table, { metrics: "error" })).error).toBeLessThan(0.02);
    expect((await learn(table, { target: "renewed", categorical: "renewed" })).classes).toEqual([
      "NO",
      "Yes",
      "no",
      "yes",
    ]);
  });

  test("leading-zeros: 01, 001 and 1 stay apart", async () => {
    const table = await trap("leading-zeros.csv");
    const model = await quickFit(table);
    expect(model.schema.features[0].categories).toEqual(["001", "01", "010", "1", "10"]);
    expect(worstError(await predict(model, table), numbersOf(table, "y"))).toBeLessThan(1);
  });

  test("empty-at-predict: predictions near the mean, and a remark", async () => {
    const [table, fresh] = [
      await trap("empty-at-predict.csv"),
      await trap("empty-at-predict.new.csv"),
    ];
    const model = await quickFit(table, { eta: undefined });
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    expect(Math.abs(mean(await predict(model, fresh)) - mean(numbersOf(table, "y")))).toBeLessThan(
      10,
    );
    expect(await warningsOf((hooks) => predictMatrix(model, fresh, hooks))).toMatchObject([
      {
        code: "EMPTY_COLUMN",
        columns: ["size"],
        message: expect.stringContaining("empty in all 30 rows"),
      },
    ]);
  });

  test("empty-in-training: whatever the column holds later is not read", async () => {
    const model = await quickFit(await trap("empty-in-training.csv"));
    const predictions = await predict(model, await trap("empty-in-training.new.csv"));
    expect(predictions).toEqual([
      model.predict({ note: null, x: 3 }),
      model.predict({ note: "late", x: 5 }),
    ]);
    expect(worstError(predictions, [3.5, 5.5])).toBeLessThan(1);
  });

  test("sparse-zero: an absent entry is zero", async () => {
    const model = await learn(await trap("sparse-zero.csv"));
    expect(
      worstError(await predict(model, await trap("sparse-zero.new.svm")), [10, 10]),
    ).toBeLessThan(0.01);
  });

  test("dates-unread: dates, with NaT missing", async () => {
    const { schema, values } = DMatrix.fromTable(await trap("dates-unread.csv"), {
      target: "y",
      ...quiet,
    });
    expect([schema.features[0].notation, values[0], values[1]]).toEqual([
      { kind: "date" },
      NaN,
      19_724,
    ]);
  });
});

test("labels with leading zeros are numbers for an objective that predicts numbers", async () => {
  const model = await learn(
    { x: [0, 1], y: ["007", "010"] },
    { objective: "reg:squarederror", rounds: 100 },
  );
  expect(worstError(await predict(model, { x: [0, 1] }), [7, 10])).toBeLessThan(0.01);
});

test("a table of two rows is told that it has too few", async () => {
  for (const y of [
    ["a", "b"],
    [0, 1],
    [3, 8],
  ])
    await expect(quickFit({ x: [1, 2], y })).rejects.toThrow(
      "too few rows to hold any out: of 2 rows",
    );
});

test("Poisson counts near 1e9 train normally", async () => {
  const data = { x: [0, 0, 1, 1], y: [1e9, 1e9, 2e9, 2e9] };
  const model = await learn(data, { objective: "count:poisson", rounds: 100 });
  expect([0, 1].map((x) => model.predict({ x }) / 1e9)).toEqual([
    expect.closeTo(1, 2),
    expect.closeTo(2, 2),
  ]);
});
