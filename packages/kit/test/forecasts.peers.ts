import { crossValidate as crossValidateWith } from "@gbt/tune";
import { expect, test } from "vitest";
import { orders } from "../../../testing/stores.js";
import { drawn } from "../../../testing/tables.js";
import {
  crossValidate,
  DMatrix,
  evaluate,
  fit as fitTo,
  loadModel,
  saveModel,
  shapValues,
  topReasons,
  train,
} from "../src/index.js";
import { runPython } from "./xgboost/live.mjs";

const quiet = { onWarning() {}, threads: 1 };
const levels = [0.1, 0.5, 0.9];
const ofQuantiles = {
  target: "y",
  objective: "reg:quantileerror",
  quantileAlpha: levels,
  ...quiet,
};

/** Ten items a day. Demand is often 0, and doubles from day 60 on. */
const sales = (days, seed) =>
  drawn(
    10 * days,
    (draw, row) => {
      const [day, price] = [Math.floor(row / 10), draw()];
      const y = Math.max(0, Math.round((day < 60 ? 1 : 2) * (8 - 9 * price) + 2 * draw.bell()));
      return { day: new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10), price, y };
    },
    seed,
  );
const rows = sales(100, 0);
const model = await train(rows, { ...ofQuantiles, ignore: "day", rounds: 15 });

const STEPS = 50;
const splits = [2, 4].flatMap((folds) =>
  [1, 7].flatMap((horizon) =>
    [0, 3].flatMap((gap) => [undefined, 5, 30].map((window) => ({ folds, horizon, gap, window }))),
  ),
);
const scored = sales(30, 1).map((row, at) => ({ ...row, w: 1 + (at % 3) }));
const theirs = runPython(new URL("sklearn/forecasts.py", import.meta.url), {
  levels,
  labels: scored.map(({ y }) => y),
  weights: scored.map(({ w }) => w),
  values: scored.map((row) => model.predict(row)),
  steps: STEPS,
  splits,
});

test("each quantile's loss, coverage, wape and bias are scikit-learn's, or the definition's", async () => {
  const metrics = Object.keys(theirs.scores);
  const scores = await evaluate(model, scored, { metrics, weight: "w" });
  for (const name of metrics) expect(scores[name]).toBeCloseTo(theirs.scores[name], 6);
  const named = levels.map((level) => `coverage@${level}`);
  expect(Object.keys(await evaluate(model, scored, { metrics: "coverage" }))).toEqual(named);
  expect(Object.keys(await evaluate(model, scored))).toEqual(
    expect.arrayContaining([...named, "quantile"]),
  );
  await expect(evaluate(model, scored, { metrics: "coverage@0.8" })).rejects.toThrow(
    "0.1, 0.5, 0.9",
  );
});

test("wape and bias score a plain forecast, and a bias is best at 0", async () => {
  const flat = (value) => ({ x: [0, 1, 2, 3], y: [value, value, value, value] });
  const plain = await train(flat(5), { target: "y", rounds: 1 });
  const given = { x: [0, 1, 2, 3], y: [0, 2, 6, 8] };
  const metrics = ["wape", "bias", "coverage"];
  expect(await evaluate(plain, given, { metrics })).toEqual({
    wape: 0.75,
    bias: 0.25,
    coverage: 0.5,
  });
  expect(await evaluate(plain, flat(0), { metrics })).toMatchObject({ wape: NaN, bias: NaN });

  // From far above the labels, the bias falls through 0 and goes on.
  const options = { target: "y", baseScore: 20, valid: flat(10), metrics: "bias", eta: 0.1 };
  const stopped = await train(flat(5), { ...options, earlyStoppingRounds: 3 });
  const sizes = stopped.history[0].scores.map(Math.abs);
  expect([sizes[stopped.bestRound - 1], stopped.rounds]).toEqual([
    Math.min(...sizes),
    stopped.bestRound + 3,
  ]);
  const { scores } = await crossValidate(rows, {
    target: "y",
    metrics: ["wape", "bias"],
    rounds: 2,
    ...quiet,
  });
  expect(Object.keys(scores)).toEqual(["wape", "bias", "rmse"]);
});

test("a held-out run tells each quantile's coverage unasked", async () => {
  const { scores, predictions } = await crossValidate(rows, {
    ...ofQuantiles,
    split: "plain",
    rounds: 5,
  });
  const covered = rows.filter(({ y }, row) => y <= predictions.values[3 * row + 2]).length;
  expect(scores["coverage@0.9"].score).toBeCloseTo(covered / rows.length, 9);
  const mean = levels.reduce((sum, level) => sum + scores[`quantile@${level}`].score, 0) / 3;
  expect([Object.keys(scores).at(-1), scores.quantile.score]).toEqual([
    "quantile",
    expect.closeTo(mean, 9),
  ]);
});

/** The labels, which are the steps of time, that each fold trains on and scores. */
async function foldsOf(times, options) {
  const seen = new Map();
  const matrix = DMatrix.dense(times, {
    rows: times.length,
    columns: 1,
    labels: [...times.keys()],
  });
  await crossValidateWith(matrix, {
    ...options,
    settings: { rounds: 1 },
    onWarning() {},
    learner(data, settings) {
      const own = [data, settings.valid].map(({ labels }) => [...labels]);
      seen.set(own[1][0], own);
      return train(data, settings);
    },
  });
  return [...seen.values()].sort((a, b) => a[1][0] - b[1][0]);
}

test("folds with a horizon, a gap and a window are TimeSeriesSplit's", async () => {
  const steps = Array.from({ length: STEPS }, (_, step) => step);
  for (const [index, options] of splits.entries())
    expect(await foldsOf(steps, index % 2 ? options : { ...options, time: "f0" })).toEqual(
      theirs.splits[index],
    );
});

test("a horizon counts in days, over hours or months of unequal length", async () => {
  const foldsFor = async (dateOf, length, horizon) => {
    const table = Array.from({ length }, (_, y) => ({ at: new Date(dateOf(y)), x: y % 3, y }));
    const options = { target: "y", time: "at", horizon, rounds: 1, ...quiet };
    return (await crossValidate(table, options)).predictions.fold.map((fold) => fold ?? 0).join("");
  };
  expect(await foldsFor((y) => Date.UTC(2024, 0, 1, y), 24, 1 / 8)).toBe(
    "000000000111222333444555",
  );
  expect(await foldsFor((y) => Date.UTC(2023, y), 14, 89)).toBe("00000111222333");
  await expect(foldsFor((y) => Date.UTC(2023, y), 14, 900)).rejects.toThrow(
    "leaves room for 0 folds",
  );
});

test("under a window, fit trains the model on the last one", async () => {
  const options = {
    target: "y",
    ignore: "day",
    time: "day",
    horizon: 7,
    window: 14,
    eta: 0.3,
    ...quiet,
  };
  const fitted = await fitTo(rows, options);
  const { settings, trainedRows, scoredRows, folds } = fitted.summary;
  expect([trainedRows, scoredRows, folds]).toEqual([140, 350, 5]);
  const again = await train(rows.slice(-140), { target: "y", ignore: "day", ...settings });
  expect(loadModel(saveModel(again)).trees).toEqual(loadModel(saveModel(fitted)).trees);
  await expect(fitTo(rows, { ...options, split: "plain" })).rejects.toThrow(
    "has no use with plain folds",
  );
  await expect(fitTo(rows, { ...options, window: 0.5 })).rejects.toThrow("holds no row");
});

test.each([
  ["derived features", { derive: "categories,pairs,dates,linear", text: "note" }, (y) => y, 0, 1],
  [
    "a positive class that is the first",
    { positiveClass: "high" },
    (y) => (y > 4 ? "high" : "low"),
    0,
    1,
  ],
  [
    "the other of two classes",
    { positiveClass: "high" },
    (y) => (y > 4 ? "high" : "low"),
    0,
    -1,
    "low",
  ],
  ["a class that is named", {}, (y) => `c${+(y > 2) + +(y > 5)}`, 2, 1, "c2"],
])(
  "reasons are the SHAP values of the columns, with %s",
  async (_, more, labelOf, output, sign, of) => {
    const table = orders(500, 80, 0).map((row) => ({ ...row, y: labelOf(row.y) }));
    const own = await train(table, { target: "y", rounds: 5, ...quiet, ...more });
    const names = own.schema.features.map(({ name }) => name);
    for (const row of orders(10, 120, 1)) {
      const values = (await shapValues(own, [row], quiet)).subarray(output * (names.length + 1));
      const expected = names
        .map((column, at) => ({ column, value: row[column], contribution: sign * values[at] }))
        .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
        .slice(0, 3);
      expect(topReasons(own, row, { of })).toEqual(
        expected.map((one) => ({ ...one, contribution: expect.closeTo(one.contribution, 4) })),
      );
      if (own.outputs > 1)
        expect(topReasons(own, row)).toEqual(topReasons(own, row, { of: own.predict(row) }));
    }
  },
);
