// The positive class, class weights, thresholds, calibration and intervals.

import { importModel as loadModel, toTypeScript, toXGBoost } from "@gbt/interop";
import { saveModel } from "@gbt/model";
import { predictMatrix } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { evaluate, fit as fitTo, train } from "./trainer.js";

const quiet = { onWarning() {}, threads: 1 };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const reopened = (model) => loadModel(saveModel(model));
const customers = (count, seed) =>
  drawn(
    count,
    (draw) => {
      const [tickets, tenure] = [draw(), draw()];
      const chance = 1 / (1 + Math.exp(3 - 4 * tickets + 2 * tenure));
      return { tickets, tenure, status: draw() < chance ? "churned" : "stayed" };
    },
    seed,
  );
const [rows, fresh] = [customers(1500, 0), customers(3000, 1)];
const options = { target: "status", eta: 0.2, ...quiet };
const few = { ...options, rounds: 10, maxDepth: 2 };
const chances = async (model, data = fresh) =>
  [...(await predictMatrix(model, data, { output: "probability" }))].filter(
    (_, at) => at % 2 === 0,
  );
const warningsOf = (work) => {
  const said = [];
  work({ onWarning: (message) => said.push(message) });
  return said.join(" ");
};

describe("class weights", () => {
  test("fit reports the loss of new rows, and calibration undoes the weights", async () => {
    const truth = mean(fresh.map(({ status }) => +(status === "churned")));
    const [raw, calibrated] = await Promise.all(
      [false, true].map((calibrate) =>
        fitTo(rows, { ...options, classWeight: "balanced", calibrate }),
      ),
    );
    expect(mean(await chances(raw))).toBeGreaterThan(2 * truth);
    expect(mean(await chances(reopened(calibrated)))).toBeCloseTo(truth, 1.5);
    for (const model of [raw, calibrated]) {
      expect(model.summary.findings).toEqual([]);
      expect(model.summary.scores.logloss.score).toBeCloseTo(
        (await evaluate(model, fresh)).logloss,
        1.2,
      );
    }
  });
});

describe("calibration", () => {
  test("is what the remark on the baseline judges, and more rounds keep it", async () => {
    const model = await fitTo(rows, {
      ...options,
      classWeight: { churned: 20 },
      calibrate: true,
      metrics: "logloss",
    });
    expect(model.summary.findings).toEqual([]);
    const longer = await train(rows, { ...few, initModel: model });
    expect(mean(await chances(longer))).toBeCloseTo(mean(await chances(model)), 1.5);
  });

  test.each([
    [
      "three classes",
      { rounds: 4 },
      (row) => ({
        ...row,
        status: row.status === "stayed" && row.tenure > 0.7 ? "loyal" : row.status,
      }),
    ],
    ["offsets", { baseMargin: "start" }, (row) => ({ ...row, start: row.tenure - 3 })],
    ["DART", { rateDrop: 0.3, rounds: 4 }, (row) => row],
  ])("lowers the loss of a short run with %s", async (_, more, change) => {
    const [data, test] = [rows, fresh].map((own) => own.map(change));
    const settings = { ...options, rounds: 5, ...more };
    const [raw, calibrated] = await Promise.all(
      [false, true].map((calibrate) => fitTo(data, { ...settings, calibrate })),
    );
    const [before, after] = await Promise.all(
      [raw, reopened(calibrated)].map(
        async (model) => Object.values(await evaluate(model, test))[0],
      ),
    );
    expect(after).toBeLessThan(0.97 * before);
    expect(Object.values(calibrated.summary.scores).at(-1).score).toBeCloseTo(after, 1.2);
  });
});

describe("a threshold", () => {
  test("is stored, and rows, batches, metrics and more rounds obey it", async () => {
    const fitted = await fitTo(rows, { ...options, objective: "binary:logistic", threshold: 0.2 });
    const model = reopened(fitted);
    const expected = (await chances(model)).map((chance) =>
      chance >= Math.fround(0.2) ? "churned" : "stayed",
    );
    expect(fresh.map((row) => model.predict(row))).toEqual(expected);
    expect(Array.from(await predictMatrix(model, fresh), (index) => model.classes[index])).toEqual(
      expected,
    );
    const accuracy = mean(fresh.map(({ status }, row) => +(status === expected[row])));
    expect(await evaluate(model, fresh, { metrics: ["accuracy", "error"] })).toEqual({
      accuracy: expect.closeTo(accuracy, 9),
      error: expect.closeTo(1 - accuracy, 9),
    });

    const { confusion, scores } = fitted.summary;
    expect(Object.values(confusion).reduce((sum, count) => sum + count)).toBe(1500);
    expect(
      confusion.truePositives / (confusion.truePositives + confusion.falseNegatives),
    ).toBeCloseTo(scores.recall.score, 2);
    expect((await train(rows, { ...few, initModel: model })).threshold).toBe(0.2);
    expect(warningsOf((more) => toXGBoost(model, more))).toMatch(
      /cannot hold the threshold.*cannot hold the positive class/,
    );
  });

  test("chosen for F1 is near the best in hindsight, and from costs near their ratio", async () => {
    const model = await fitTo(rows, { ...options, threshold: "f1" });
    const f1At = async (threshold) =>
      (await evaluate(model, fresh, { metrics: "f1", threshold })).f1;
    const best = Math.max(
      ...(await Promise.all(Array.from({ length: 19 }, (_, k) => f1At((k + 1) / 20)))),
    );
    expect(await f1At()).toBeGreaterThan(best - 0.03);
    expect((await fitTo(rows, { ...options, falseNegativeCost: 9 })).threshold).toBeCloseTo(0.1, 1);
  });

  test("fit does not stop where a metric of classes stands still", async () => {
    const { summary, rounds } = await fitTo(rows, { ...options, eta: 0.01, metrics: "f1" });
    expect([Object.keys(summary.scores), rounds > 100]).toEqual([["f1", "logloss"], true]);
  });
});

describe("intervals", () => {
  // The noise depends on a feature that the mean does not, and is skewed.
  const amounts = (count, seed, origin = 0) =>
    drawn(
      count,
      (draw) => {
        const [size, risk] = [draw(), draw()];
        return { size, risk, y: origin + 10 * size - (0.2 + 2 * risk) * Math.log(draw()) };
      },
      seed,
    );
  const boundsOf = async (model, data) => {
    const all = await predictMatrix(model, data, { output: "interval" });
    return data.map((row, at) => ({ ...row, lower: all[3 * at + 1], upper: all[3 * at + 2] }));
  };
  const coverage = (some) => mean(some.map(({ y, lower, upper }) => +(lower <= y && y <= upper)));

  test.each([
    [0.9, 0, {}],
    [0.5, 0, { objective: "reg:gamma" }],
    [0.8, 1.7e9, {}],
  ])(
    "of %d hold that share, and are wider where the noise is (from %d, %j)",
    async (interval, origin, more) => {
      const model = reopened(
        await fitTo(amounts(2000, 0, origin), {
          target: "y",
          eta: 0.2,
          interval,
          ...quiet,
          ...more,
        }),
      );
      const test = amounts(4000, 1, origin);
      const bounded = await boundsOf(model, test);
      const [calm, wild] = [({ risk }) => risk < 0.25, ({ risk }) => risk > 0.75].map((is) =>
        bounded.filter(is),
      );
      expect(Math.abs(coverage(bounded) - interval)).toBeLessThan(0.03);
      for (const part of [calm, wild])
        expect(Math.abs(coverage(part) - interval)).toBeLessThan(0.04 + (1 - interval) / 5);
      const width = (some) => mean(some.map(({ lower, upper }) => upper - lower));
      expect(width(wild)).toBeGreaterThan(2 * width(calm));
      for (const [at, row] of test.slice(0, 50).entries())
        expect(model.predict(row, { output: "interval" })).toEqual([
          model.predict(row),
          bounded[at].lower,
          bounded[at].upper,
        ]);
    },
  );

  test("follow an exposure that is given as a base margin", async () => {
    const costs = (count, seed) =>
      drawn(
        count,
        (draw) =>
          ((start) => ({ a: draw(), start, y: Math.exp(start + draw.bell() / 4) }))(5 * draw()),
        seed,
      );
    const model = await fitTo(costs(700, 0), {
      target: "y",
      baseMargin: "start",
      objective: "reg:gamma",
      eta: 0.2,
      interval: 0.9,
      ...quiet,
    });
    const bounded = await boundsOf(reopened(model), costs(3000, 1));
    for (let fifth = 0; fifth < 5; fifth++)
      expect(coverage(bounded.filter(({ start }) => Math.floor(start) === fifth))).toBeCloseTo(
        0.9,
        0.9,
      );
  });

  test("leave the predictions alone, and whatever cannot keep them says so", async () => {
    const [data, settings] = [amounts(200, 0), { target: "y", eta: 0.3, ...quiet }];
    const model = await fitTo(data, { ...settings, interval: 0.9 });
    expect(model.trees).toEqual((await fitTo(data, settings)).trees);
    expect(warningsOf((more) => toXGBoost(model, more))).toContain(
      "cannot hold the prediction intervals",
    );
    expect(warningsOf((more) => toTypeScript(model, { rounds: 1, ...more }))).toContain(
      "the module has none",
    );
    await expect(predictMatrix(model, data, { output: "interval", rounds: 1 })).rejects.toThrow(
      "no interval output at 1 rounds",
    );
    const said = [];
    const longer = await train(data, {
      target: "y",
      initModel: model,
      rounds: 1,
      onWarning: (message) => said.push(message),
    });
    expect(said).toEqual([expect.stringContaining("the new model has none")]);
    expect(() => longer.predict(data[0], { output: "interval" })).toThrow("has no interval output");
  });
});

test.each([
  [{ positiveClass: "left" }, 'the classes are "churned", "stayed"'],
  [{ target: "tenure", positiveClass: 1 }, "predicts no classes"],
  [{ target: "tenure", classWeight: "balanced" }, "needs labels that are classes"],
  [{ classWeight: { churned: 0 } }, "weights above 0"],
  [{ classWeight: "balance" }, 'must be "balanced"'],
  [{ classWeight: { left: 2 } }, 'names "left"'],
  [{ threshold: 2 }, "a probability from 0 to 1"],
  [{ threshold: "recall" }, "falseNegativeCost"],
  [{ threshold: 0.3, falsePositiveCost: 2 }, "cannot go with threshold"],
  [{ target: "tenure", threshold: 0.3 }, "no probabilities of classes"],
  [{ target: "tenure", calibrate: true }, "calibrate is for probabilities"],
  [{ interval: 0.9 }, "interval is for a regression"],
  [{ target: "tenure", interval: 90 }, "above 0, below 1"],
  [{ target: "tenure", interval: 0.9999 }, "needs at least 19999 held-out rows"],
])("fit refuses %j", (more, message) =>
  expect(fitTo(rows, { ...options, ...more })).rejects.toThrow(message),
);
