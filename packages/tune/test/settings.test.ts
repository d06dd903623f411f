// What `fit` chooses by the table's size, and by the time that it has.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { loadModel, saveModel } from "@gbt/model";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { evaluate, fit as fitTo, train, tune } from "./trainer.js";

const quiet = { onWarning() {} };
const treesOf = ({ trees, baseMargin }) => ({ trees, baseMargin });

/** Uniform features from −1 to 1. `labelOf` gets them, and one more for noise. */
function drawn(rows, columns, labelOf, seed = 0) {
  const key = randomKey(seed, "fit plans");
  const values = new Float32Array(rows * columns).map((_, at) => 2 * random(key, at) - 1);
  const labels = new Float32Array(rows).map((_, row) =>
    labelOf(values.subarray(row * columns, (row + 1) * columns), 2 * random(key + 1, row) - 1),
  );
  return { values, labels, matrix: DMatrix.dense(values, { rows, columns, labels }) };
}

const additive = (x, noise) => x.reduce((sum, value) => sum + value, 4 * noise);
const interacting = (x, noise) => Math.sin(5 * x[0] + 4 * x[1] * x[2]) + x[3] * x[0] + noise / 10;

/**
 * Options under which the clock moves only when a round is scored: by a millisecond, so that a
 * `timeLimit` of 0.1 is for 100 rounds. `scored` collects the labels of the rows that were.
 */
function byRounds() {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const scored = new Set();
  const metric = {
    name: "mse",
    evaluate({ predictions, labels }) {
      now++;
      for (const label of labels) scored.add(label);
      return labels.reduce((sum, y, row) => sum + (y - predictions[row]) ** 2, 0) / labels.length;
    },
  };
  return { options: { metrics: metric, threads: 1, ...quiet }, scored, elapsed: () => now / 1000 };
}

describe("under a time limit", () => {
  const { matrix, values, labels } = drawn(1000, 4, interacting);
  const fresh = drawn(2000, 4, interacting, 1).matrix;

  test.each(["hist", "approx", "exact"])(
    "%s trains one model, to the limit, whose settings give its trees from its rows",
    async (treeMethod) => {
      const { options, scored, elapsed } = byRounds();
      const model = await fitTo(matrix, { ...options, treeMethod, timeLimit: 0.08 });
      const { settings, ...summary } = model.summary;
      expect(summary).toMatchObject({
        folds: 1,
        trainedRows: 800,
        scoredRows: 200,
        ending: "time",
      });
      expect(elapsed()).toBeLessThanOrEqual(0.08);
      expect(model.rounds).toBeGreaterThan(70);
      // The distance of 250 rounds at 0.04.
      expect(settings.eta.reduce((sum, rate) => sum + rate) / 10).toBeCloseTo(1, 0.5);
      expect(settings.eta.at(-1)).toBeGreaterThan((5 * settings.eta[10]) / 2);
      expect(model.parameters.eta).toEqual(settings.eta);

      const weights = labels.map((label) => +!scored.has(label));
      const own = DMatrix.dense(values, { rows: 1000, columns: 4, labels, weights });
      expect(treesOf(await train(own, settings))).toEqual(treesOf(model));
      expect(loadModel(saveModel(model))).toEqual(model);
    },
  );

  test("the planned rates beat the usual one, and a given one is kept", async () => {
    const { options } = byRounds();
    const planned = await fitTo(matrix, { ...options, timeLimit: 0.06 });
    const given = await fitTo(matrix, { ...options, timeLimit: 0.06, eta: 0.04 });
    expect(given.summary.settings.eta).toBe(0.04);
    const [ours, usual] = await Promise.all([planned, given].map((own) => evaluate(own, fresh)));
    expect(ours.rmse).toBeLessThan(0.95 * usual.rmse);
  });

  test("ample time gives the model of no limit, and the same progress", async () => {
    const { options } = byRounds();
    const small = drawn(200, 4, additive).matrix;
    const run = async (more) => {
      const done = [];
      const model = await fitTo(small, {
        ...options,
        ...more,
        onProgress: (own) => done.push(own.done),
      });
      return [saveModel(model), model.summary, done];
    };
    expect(await run({ timeLimit: 60 })).toEqual(await run({}));
  });

  test("a model that is finished early leaves its time to all the folds", async () => {
    const { options, elapsed } = byRounds();
    const noise = drawn(300, 4, (_, own) => own).matrix;
    const { summary } = await fitTo(noise, { ...options, timeLimit: 1.5 });
    expect(summary).toMatchObject({ folds: 5, trainedRows: 300, ending: "converged" });
    expect(elapsed()).toBeLessThan(1.5);
  });

  test("a warning is given once, though training starts twice", async () => {
    const said = [];
    await fitTo(drawn(100, 4, additive).matrix, {
      minChildWeight: 500,
      timeLimit: 60,
      onWarning: (message) => said.push(message.replace(/\d+/g, "")),
    });
    expect(said.filter((message) => message.includes("minChildWeight"))).toHaveLength(1);
  });
});

describe("by the table", () => {
  const firstStep = { ...quiet, onProgress: () => "stop" };
  const settingsOf = async (matrix, options) =>
    (await fitTo(matrix, { ...firstStep, ...options })).summary.settings;

  test("large trees grow leaf by leaf, unless small ones do better on a sample or a size is given", async () => {
    const [sum, product] = [additive, interacting].map((own) => drawn(250_000, 16, own).matrix);
    expect(await settingsOf(sum)).toMatchObject({ growPolicy: "lossguide", maxLeaves: 6 });
    expect(await settingsOf(product)).toMatchObject({ growPolicy: "lossguide", maxLeaves: 128 });
    const given = await settingsOf(sum, { maxDepth: 3 });
    expect([given.maxDepth, given.growPolicy]).toEqual([3, undefined]);
  });

  test("small trees still learn what few rows show, and obey featureWeights", async () => {
    const { matrix } = drawn(250_000, 16, (x, noise) => additive(x, noise) + 60 * +(x[0] > 0.9995));
    const options = {
      ...quiet,
      featureWeights: { f1: 0 },
      maxBin: 8000,
      onProgress: ({ done }) => done > 40 && "stop",
    };
    const model = await fitTo(matrix, options);
    expect(model.summary.settings.maxLeaves).toBe(6);
    const at = (first) => model.predict([first, ...Array(15).fill(0)]);
    expect(at(0.9999) - at(0.99)).toBeGreaterThan(30);
    expect(model.trees.flatMap(({ feature }) => feature)).not.toContain(1);
  });

  test("sampling by gradient that is asked for gets a sample to draw", async () => {
    const { matrix } = drawn(101_000, 2, additive);
    const settings = await settingsOf(matrix, { rounds: 1, samplingMethod: "gradient_based" });
    expect(settings.subsample).toBe(0.6);
  });

  test("a very large one is sampled by gradient, except for classic GBDT", async () => {
    const { matrix } = drawn(200_000, 100, interacting);
    expect(await settingsOf(matrix, { rounds: 1 })).toMatchObject({
      samplingMethod: "gradient_based",
      subsample: 0.55,
    });
    const classic = await settingsOf(matrix, { rounds: 1, boosting: "gradient" });
    expect(classic.samplingMethod).toBeUndefined();
  });

  test.each(["hist", "approx", "exact"])(
    "with many classes and features, %s grows one tree a round",
    async (treeMethod) => {
      const { matrix } = drawn(2100, 100, (x) => 2 * +(x[0] > 0) + +(x[1] > 0));
      const model = await fitTo(matrix, { ...firstStep, treeMethod, objective: "multi:softprob" });
      expect(model.trees.map(({ output }) => output)).toEqual(["all"]);
      expect(treesOf(await train(matrix, model.summary.settings))).toEqual(treesOf(model));
    },
  );

  test("tune varies the leaves where fit grows leaf by leaf", async () => {
    const { trials } = await tune(drawn(16_000, 2, (x) => x[0]).matrix, {
      trials: 3,
      rounds: 2,
      ...quiet,
    });
    expect(new Set(trials.map(({ settings }) => settings.maxLeaves)).size).toBe(3);
    expect(trials[0].settings.maxDepth).toBeUndefined();
  });
});
