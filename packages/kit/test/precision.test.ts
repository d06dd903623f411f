// Features and labels that float32 would merge, through training, prediction, explanation and export.
import { describe, expect, test } from "vitest";
import {
  crossValidate,
  DMatrix,
  defineObjective,
  evaluate,
  loadModel,
  partialDependence,
  predictMatrix,
  saveModel,
  shapValues,
  toTypeScript,
  toXGBoost,
  train,
  treeToText,
} from "../src/index.js";

const quiet = { onWarning() {} };
const range = (length, make) => Array.from({ length }, (_, row) => make(row));
const learn = async (data, options) =>
  loadModel(saveModel(await train(data, { target: "y", ...quiet, ...options })));
const predict = async (model, data, options) => [
  ...(await predictMatrix(model, data, { ...quiet, ...options })),
];
const worstError = (a, b) => Math.max(...a.map((value, row) => Math.abs(value - b[row])));
const MEMORISE = { eta: 1, lambda: 0, minChildWeight: 0, maxDepth: 0, rounds: 1 };

async function exported(model) {
  const { transform } = await import("rolldown/utils");
  const { code } = await transform("model.ts", toTypeScript(model, quiet));
  return new Function(`${code.replaceAll(/^export /gm, "")}; return predict;`)();
}

describe("features", () => {
  test.each([
    ["seconds since 1970", (n) => 1.7e9 + n],
    ["times five seconds apart", (n) => new Date(1.7e12 + 5000 * n)],
    ["ids in two ranges", (n) => (n < 20 ? 1.2e14 : 7.3e14) + n],
    ["one value far from the rest", (n) => (n === 0 ? 0 : 1.7e15 + n)],
    ["tiny numbers", (n) => n * 1e-50],
    ["close fractions", (n) => 40 + n * 1e-9],
  ])("%s stay apart, in every way of predicting", async (_, make) => {
    const data = { x: range(40, make), y: range(40, Number) };
    const model = await learn(data, MEMORISE);
    const rows = data.x.map((x) => ({ x }));
    const results = [
      await predict(model, data),
      rows.map((row) => model.predict(row)),
      rows.map(await exported(model)),
      await predict(model, DMatrix.fromTable(rows, quiet)),
      await predict(
        model,
        data.x.map((x) => [x]),
      ),
    ];
    for (const result of results) expect(result).toEqual(data.y);
    // A matrix of some rows has other origins, or none.
    for (const some of [[7], [7, 8, 30]])
      expect(
        await predict(
          model,
          DMatrix.fromTable(
            some.map((row) => rows[row]),
            quiet,
          ),
        ),
      ).toEqual(some);
    expect(() => toXGBoost(model)).toThrow('It measures "x" from an origin');
  });

  test("an array of 64-bit numbers gets them too", async () => {
    const x = Float64Array.from({ length: 40 }, (_, n) => 1.7e9 + n);
    const matrix = DMatrix.dense(x, { rows: 40, columns: 1, labels: range(40, Number), ...quiet });
    expect(await predict(await train(matrix, MEMORISE), matrix)).toEqual(range(40, Number));
  });

  test("trees and dependence show the values themselves", async () => {
    const data = { x: range(40, (n) => 1.7e9 + n), y: range(40, (n) => +(n >= 13)) };
    const model = await learn(data, MEMORISE);
    expect(treeToText(model, 0)).toContain("x < 1700000013");
    const expected = [
      { value: 1.7e9, mean: [0] },
      { value: 1.7e9 + 39, mean: [1] },
    ];
    for (const options of [{ points: 2 }, { grid: [1.7e9, 1.7e9 + 39] }])
      expect(await partialDependence(model, data, "x", options)).toEqual(
        expected.map(({ value, mean }) => ({ value, mean: [expect.closeTo(mean[0])] })),
      );
  });
});

describe("labels", () => {
  const ORIGIN = 1.7e9;
  const small = { x: range(60, Number), y: range(60, (n) => n + (n % 7) / 8) };
  const large = { ...small, y: small.y.map((y) => ORIGIN + y) };

  test.each([
    [{}],
    [{ objective: "reg:absoluteerror" }],
    [{ objective: "reg:pseudohubererror", huberSlope: 20 }],
    [{ objective: "reg:quantileerror", quantileAlpha: [0.2, 0.8] }],
    [{ objective: "reg:expectileerror", expectileAlpha: [0.2, 0.8] }],
    [{ rateDrop: 0.2 }],
  ])("%j fits them as it fits the same less their origin", async (options) => {
    const [near, far] = await Promise.all(
      [small, large].map((data) => learn(data, { ...options, rounds: 10, valid: data })),
    );
    const expected = (await predict(near, small)).map((y) => ORIGIN + y);
    const rows = small.x.map((x) => ({ x }));
    const repeated = { x: range(300, (row) => row % 60) };
    for (const got of [
      await predict(far, large),
      (await predict(far, repeated)).slice(0, expected.length),
      rows.flatMap((row) => far.predict(row)),
      rows.flatMap(await exported(far)),
    ])
      expect(worstError(got, expected)).toBeLessThan(1e-3);
    expect(worstError(far.history[0].scores, near.history[0].scores)).toBeLessThan(1e-3);
    expect(
      worstError(
        Object.values(await evaluate(far, large)),
        Object.values(await evaluate(near, small)),
      ),
    ).toBeLessThan(1e-3);
  });

  test("SHAP values add up to the prediction, and relative metrics see the labels as given", async () => {
    const model = await learn(large, { rounds: 3 });
    const [shap, predictions] = [await shapValues(model, large), await predict(model, large)];
    expect(
      worstError(
        predictions.map((_, row) => shap[2 * row] + shap[2 * row + 1]),
        predictions,
      ),
    ).toBeLessThan(1e-4);
    const { mae, mape } = await evaluate(model, large, { metrics: ["mae", "mape"] });
    expect(mape * ORIGIN).toBeCloseTo(mae, 2);
  });

  test("training goes on from such a model, from a base score, and in folds", async () => {
    const [first, whole] = [await learn(large, { rounds: 4 }), await learn(large, { rounds: 8 })];
    expect(
      worstError(
        await predict(await learn(large, { rounds: 4, initModel: first }), large),
        await predict(whole, large),
      ),
    ).toBeLessThan(1e-3);
    expect((await learn(large, { rounds: 1, baseScore: ORIGIN + 5 })).baseMargin).toEqual([
      ORIGIN + 5,
    ]);
    const scores = await Promise.all(
      [small, large].map(
        async (data) => (await crossValidate(data, { target: "y", rounds: 10 })).scores.rmse.score,
      ),
    );
    expect(scores[1]).toBeCloseTo(scores[0], 2);
  });

  test("beside base margins, it is what they leave that must be told apart", async () => {
    const start = range(60, (n) => ORIGIN + 86_400 * ((n * 37) % 300) + 0.5);
    const data = { x: small.x, start, y: start.map((time, n) => time + n) };
    const model = await learn(data, { baseMargin: "start", ...MEMORISE });
    expect(await predict(model, data)).toEqual(data.y);
    expect([model.predict({ x: 5, start: start[5] }), (await evaluate(model, data)).rmse]).toEqual([
      data.y[5],
      0,
    ]);
  });

  test("each of several targets has its own", async () => {
    const data = { x: small.x, a: large.y, b: small.y };
    const model = await learn(data, { target: ["a", "b"], ...MEMORISE });
    expect(
      worstError(
        await predict(model, data),
        small.x.flatMap((row) => [data.a[row], data.b[row]]),
      ),
    ).toBeLessThan(1e-4);
  });

  test("a user's loss must say that it depends on the residual alone", async () => {
    const squares = { name: "squares", derivatives: (margin, label) => [margin - label, 1] };
    await expect(learn(large, { objective: defineObjective(squares) })).rejects.toThrow(
      "shiftInvariant",
    );
    const model = await learn(large, {
      objective: defineObjective({ ...squares, shiftInvariant: true }),
      ...MEMORISE,
    });
    expect(worstError(await predict(model, large), large.y)).toBeLessThan(1e-4);
  });
});

test.each(["reg:gamma", "count:poisson"])("%s refuses labels that would merge", (objective) =>
  expect(
    learn({ x: range(20, (row) => row), y: range(20, (row) => 1.7e9 + row) }, { objective }),
  ).rejects.toThrow("too close together"),
);
