// Settings that follow the data or a starting model, through the names and files that kit adds.

import { readBatches } from "@gbt/io";
import { predictBatches } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import {
  fit as fitModel,
  loadModel,
  predictMatrix,
  readTable,
  toXGBoost,
  train,
} from "../src/index.js";

const { features, amount, weights } = table(400);
const data = { ...features, y: amount };
const quiet = { onWarning() {} };
const run = (options, rows = data) => train(rows, { target: "y", rounds: 6, ...quiet, ...options });
const worstDifference = async (a, b, rows = data) => {
  const [first, second] = await Promise.all(
    [a, b].map((model) => predictMatrix(model, rows, quiet)),
  );
  return Math.max(...first.map((value, row) => Math.abs(value - second[row])));
};

describe("weights", () => {
  const kept = weights.filter(Boolean);
  const mean = kept.reduce((sum, weight) => sum + weight) / kept.length;
  const scaled = (to, y = amount) => ({
    ...features,
    y,
    w: weights.map((weight) => (weight / mean) * to),
  });

  test("tiny ones give fit the model of a mean of 1", async () => {
    const [tiny, usual] = await Promise.all(
      [1e-9, 1].map((to) =>
        fitModel(scaled(to), { target: "y", weight: "w", rounds: 10, threads: 1 }),
      ),
    );
    expect(await worstDifference(tiny, usual)).toBeLessThan(1e-4);
    expect((await run({ ...tiny.summary.settings, weight: "w" }, scaled(1e-9))).trees).toEqual(
      tiny.trees,
    );
  });

  test("more rounds read them from the same column", async () => {
    const initModel = await run({ weight: "w" }, scaled(1));
    expect((await run({ initModel }, scaled(1))).trees).toEqual(
      (await run({ weight: "w", rounds: 12 }, scaled(1))).trees,
    );
  });
});

describe("a starting model's settings", () => {
  test.each([
    [
      {
        monotoneConstraints: { x: -1 },
        interactionConstraints: [["x", "noise"], ["gappy"]],
        maxDepth: 3,
      },
    ],
    [{ treeMethod: "approx", maxBin: 8, eta: 0.1, subsample: 0.5, seed: 4 }],
    [{ treeMethod: "exact", boosting: "gradient", maxCatToOnehot: 20 }],
    [{ growPolicy: "lossguide", maxLeaves: 5, unseenMissing: "heavier", alpha: 2 }],
  ])("%j are the defaults", async (options) => {
    const continued = await run({ initModel: await run(options) });
    expect(continued.trees).toEqual((await run({ ...options, rounds: 12 })).trees);
  });

  test("what is given overrules them, and takes with it what depends on it", async () => {
    const initModel = await run({
      monotoneConstraints: { x: -1 },
      maxBin: 8,
      rateDrop: 0.5,
      sampleType: "weighted",
      eta: [6, 5, 4, 3, 2, 1].map((n) => n / 10),
    });
    const { parameters } = await run({
      initModel,
      monotoneConstraints: {},
      treeMethod: "exact",
      rateDrop: 0,
    });
    expect(parameters).toMatchObject({ treeMethod: "exact", eta: 0.1 });
    for (const name of ["monotoneConstraints", "maxBin", "sampleType"])
      expect(parameters).not.toHaveProperty(name);
  });
});

test("approx sends missing values as unseenMissing says", async () => {
  // On few distinct values its cuts are hist's, whose ways the booster's tests check.
  const gappy = features.gappy.map((value) => value && Math.ceil(5 * value));
  const rows = { gappy, noise: features.noise, colour: features.colour, y: amount };
  const ways = async (treeMethod, unseenMissing) =>
    (await run({ treeMethod, unseenMissing, maxDepth: 3 }, rows)).trees.map(
      (tree) => tree.missingLeft,
    );
  const heavier = await ways("approx", "heavier");
  expect(heavier).toEqual(await ways("hist", "heavier"));
  expect(heavier).not.toEqual(await ways("approx", "fixed"));
});

describe("where a LibSVM file starts counting", async () => {
  const dense = { a: [0, 1, 0, 1], b: [0, 0, 1, 1], c: [0, 0, 0, 0], y: [0, 1, 2, 3] };
  const model = await run({ eta: 1, lambda: 0, rounds: 1 }, dense);
  const file = (text) => new File([text], "t.svm");
  const score = async (text, one = model, options = {}) => [
    ...(await predictMatrix(one, await readTable(file(text), options))),
  ];

  test("is shown by the file, said by the user, or else refused", async () => {
    expect([
      await score("0 0:1\n0 1:1"),
      await score("0 1:1\n0 2:1 3:0"),
      await score("0 1:1", model, { indexBase: 1 }),
    ]).toEqual([[1, 2], [1, 2], [1]]);
    await expect(score("0 1:1\n0 2:1")).rejects.toMatchObject({
      code: "INVALID_FILE",
      options: ["indexBase"],
    });
  });

  test("is 0 for XGBoost's models, as in XGBoost", async () => {
    const imported = loadModel(toXGBoost(model));
    expect(await score("0 1:0 2:0", imported)).toEqual([imported.predict([null, 0, 0])]);
  });

  test("may be shown by a later batch", async () => {
    const got = [];
    for await (const { values } of predictBatches(
      model,
      readBatches(file("0 1:1\n0 2:1\n0 3:1"), { maxRows: 1 }),
    ))
      got.push(...values);
    expect(got).toEqual([1, 2, 0]);
  });
});
