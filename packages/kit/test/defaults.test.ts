// Settings that follow the weights, a starting model, or what a split has met.

import { readBatches } from "@gbt/io";
import { predictBatches } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import {
  DMatrix,
  fit as fitModel,
  loadModel,
  predictMatrix,
  readTable,
  toXGBoost,
  train,
} from "../src/index.js";
import { table } from "./tables.js";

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

  test.each([1 / kept.length, 1e-9, 1e-30])(
    "with a mean of %d, they fit as with a mean of 1",
    async (to) => {
      for (const [options, y] of [
        [{}],
        [{ objective: "reg:absoluteerror" }],
        [{ objective: "binary:logistic" }, amount.map((y) => y > 3)],
      ]) {
        const [tiny, usual] = await Promise.all(
          [to, 1].map((one) => run({ ...options, weight: "w" }, scaled(one, y))),
        );
        expect(await worstDifference(tiny, usual)).toBeLessThan(1e-4);
      }
    },
  );

  test("so they do in fit", async () => {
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

  test("a penalty that is given is an amount of the weights as given", async () => {
    const tiny = await run({ weight: "w", lambda: 5e-9, gamma: 1e-9 }, scaled(1e-9));
    expect(
      await worstDifference(tiny, await run({ weight: "w", lambda: 5, gamma: 1 }, scaled(1))),
    ).toBeLessThan(1e-4);
    expect((await run({ weight: "w", weightUnit: 1 }, scaled(1e-9))).trees[0].left).toEqual([-1]);
  });

  test("more rounds follow the new weights, in the same column", async () => {
    const initModel = await run({ weight: "w", lambda: 5e-9 }, scaled(1e-9));
    const whole = await run({ weight: "w", lambda: 5, rounds: 12 }, scaled(1));
    expect(await worstDifference(await run({ initModel }, scaled(1)), whole)).toBeLessThan(1e-4);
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

  test("constraints stay on their features, whatever those are called", async () => {
    const rows = { 1: features.x, 0: features.noise, y: amount };
    const reordered = DMatrix.dense(
      rows.y.map((_, row) => [rows[1][row], rows[0][row]]),
      { labels: rows.y, featureNames: ["1", "0"] },
    );
    const initModel = await train(reordered, {
      rounds: 2,
      monotoneConstraints: [-1, 0],
      interactionConstraints: [[0]],
    });
    expect((await train(reordered, { initModel, rounds: 2 })).parameters).toEqual(
      initModel.parameters,
    );
  });
});

test.each(["hist", "approx", "exact"])(
  "%s sends a missing value to the heavier side only where a split met none",
  async (treeMethod) => {
    const [fixed, heavier] = await Promise.all(
      ["fixed", "heavier"].map((unseenMissing) => run({ treeMethod, unseenMissing })),
    );
    const { values, rows, columns } = DMatrix.fromTable(data, { target: "y" });
    heavier.trees.forEach((tree, index) => {
      const met = new Set();
      for (let row = 0; row < rows; row++) {
        for (let node = 0; tree.left[node] >= 0; ) {
          const value = values[row * columns + tree.feature[node]];
          const set = tree.categories?.find((one) => one.node === node);
          if (Number.isNaN(value)) met.add(node);
          const left = Number.isNaN(value)
            ? tree.missingLeft[node]
            : set
              ? set.codes.includes(value) === (set.side === "left")
              : value < tree.threshold[node];
          node = (left ? tree.left : tree.right)[node];
        }
      }
      const { missingLeft } = fixed.trees[index];
      const expected = tree.left.map((left, node) =>
        left < 0 || met.has(node) ? missingLeft[node] : +(tree.cover[left] > tree.cover[left + 1]),
      );
      expect(tree).toEqual({ ...fixed.trees[index], missingLeft: expected });
    });
  },
);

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
