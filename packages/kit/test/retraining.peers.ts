import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { localCollectives } from "@gbt/split-core";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { month, orders } from "../../../testing/stores.js";
import { drawn } from "../../../testing/tables.js";
import {
  DMatrix,
  evaluate,
  fit as fitTo,
  loadModel,
  predictMatrix,
  readModel,
  readTable,
  saveModel,
  shapValues,
  train,
} from "../src/index.js";
import { runPython } from "./xgboost/live.mjs";

const quiet = { onWarning() {} };
const few = { rounds: 6, maxDepth: 4, threads: 1, ...quiet };
const margins = (model, rows, options) =>
  predictMatrix(model, rows, { output: "margin", ...quiet, ...options });
const rmse = async (model, rows) =>
  (await evaluate(model, rows, { metrics: "rmse", ...quiet })).rmse;
const reloaded = (model) => loadModel(saveModel(model));
const everything = {
  target: "y",
  derive: "categories,pairs,dates,arithmetic,linear",
  text: "note",
};
const [january, february] = [orders(900, 80, 0), orders(900, 110, 1)];

const folder = mkdtempSync(join(tmpdir(), "gbt-retraining-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("a model that XGBoost trained", () => {
  const labelsFor = {
    "reg:squarederror": (z) => z,
    "reg:absoluteerror": (z) => z,
    "reg:pseudohubererror": (z) => z / 4,
    "count:poisson": (z) => Math.floor(Math.abs(z)),
    "binary:logistic": (z) => +(z > 2),
    "multi:softprob": (z) => +(z > 1) + +(z > 3),
    "rank:ndcg": (z) => +(z > 1) + +(z > 3),
  };
  const variants = [
    { eta: 0.3 },
    { eta: 0.1, reg_lambda: 4, reg_alpha: 0.5 },
    { eta: 0.5, max_delta_step: 0.4, num_parallel_tree: 3, subsample: 0.7 },
  ];
  // The second rows leave some leaves empty, and have categories that the first lack.
  const rowsFor = (objective, second, seed) => {
    const values = drawn(
      240,
      (draw) => [
        second ? 0.3 + draw() : draw(),
        draw() < 0.2 ? null : draw(),
        draw(),
        Math.floor(draw() * (second ? 9 : 7)),
      ],
      seed,
    );
    return {
      values,
      labels: values.map(([a, b, c, d]) => labelsFor[objective](3 * a + (b ?? -1) + (d % 3) - c)),
      ...(objective === "rank:ndcg"
        ? { groups: values.map((_, row) => Math.floor(row / 12)) }
        : { weights: values.map(([, , c]) => 0.5 + c) }),
    };
  };
  const cases = Object.keys(labelsFor).flatMap((objective, k) =>
    variants.map((own, index) => ({
      settings: { objective, max_depth: 3, ...own, ...(k === 5 && { num_class: 3 }) },
      rounds: 6,
      categorical: (k + index) % 2 === 0,
      first: rowsFor(objective, false, 2 * k),
      second: rowsFor(objective, true, 2 * k + 1),
    })),
  );
  const results = runPython(new URL("xgboost/refresh.py", import.meta.url), cases);
  const matrixOf = ({ values, ...more }) => DMatrix.dense(values, more);
  const leavesOf = ({ trees }) =>
    trees.flatMap(({ value, left }) => value.filter((_, node) => left[node] < 0));

  test.each([...cases.keys()])("is refreshed to XGBoost's leaves, in case %i", async (index) => {
    const { settings, second } = cases[index];
    const [initModel, theirs] = [results[index].before, results[index].after].map((text) =>
      loadModel(text),
    );
    const model = await train(matrixOf(second), {
      ...settings,
      initModel,
      refresh: true,
      ...quiet,
    });
    expect(leavesOf(theirs)).not.toEqual(leavesOf(initModel));
    expect(leavesOf(model)).toEqual(leavesOf(theirs).map((value) => expect.closeTo(value, 5)));
    expect((await shapValues(reloaded(model), second.values)).every(Number.isFinite)).toBe(true);
  });

  test("with categories learns new ones, and is validated as it predicts", async () => {
    const initModel = loadModel(results[0].before);
    const { second } = cases[0];
    const valid = { ...second, values: second.values.map((row, at) => row.with(3, at % 12)) };
    const model = await train(matrixOf(second), { initModel, valid: matrixOf(valid), ...few });
    expect(model.schema.features[3].levels).toBe(9);
    expect(await margins(reloaded(model), valid.values, { rounds: 6 })).toEqual(
      await margins(initModel, valid.values),
    );
    expect(model.history[0].scores.at(-1)).toBeCloseTo(await rmse(model, matrixOf(valid)), 6);
  });
});

test("after new stores and a new level, train goes on to within 5% of a fresh model", async () => {
  const options = { target: "y", eta: 0.1, maxDepth: 3, rounds: 150, ...quiet };
  const [first, later, fresh] = [month(1500, false), month(1500, true), month(4000, true, 9)];
  const continued = await train(later, { ...options, initModel: await train(first, options) });
  const losses = [await rmse(continued, fresh), await rmse(await train(later, options), fresh)];
  console.log(`RMSE ${losses[0]} continued, and ${losses[1]} afresh.`);
  expect(losses[0]).toBeLessThan(1.05 * losses[1]);
});

test("a file of version 1 is continued, and refreshed", async () => {
  const at = (path) => new URL(path, import.meta.url);
  const initModel = await readModel(at("../../model/test/fixtures/version-1.json"));
  const rows = await readTable(at("../../../examples/penguins.csv"));
  const loss = async (model) => (await evaluate(model, rows)).mlogloss;
  const model = reloaded(await train(rows, { initModel, rounds: 3 }));
  expect(await margins(model, rows, { rounds: 3 })).toEqual(await margins(initModel, rows));
  expect(await loss(model)).toBeLessThan(0.5 * (await loss(initModel)));
  const refreshed = reloaded(await train(rows, { initModel, refresh: true }));
  expect(await loss(refreshed)).toBeLessThan(await loss(initModel));
});

test("whatever is added to its columns, a model's own rounds predict what they did", async () => {
  const settings = fc.record({
    derive: fc.subarray(["categories", "pairs", "dates", "arithmetic", "linear"]),
    maxCatToOnehot: fc.constantFrom(4, 1000),
    unseenMissing: fc.constantFrom("fixed", "heavier"),
    seed: fc.nat(99),
  });
  const property = fc.asyncProperty(
    settings,
    fc.integer({ min: 80, max: 300 }),
    async (own, shops) => {
      const initModel = await train(january, { ...everything, ...few, ...own });
      const rows = orders(400, shops, own.seed).map((row, at) => ({ ...row, more: `m${at % 3}` }));
      const model = reloaded(await train(rows, { initModel, ...few, rounds: 2, valid: rows }));
      expect(await margins(model, rows, { rounds: 6 })).toEqual(await margins(initModel, rows));
      expect(model.history[0].scores.at(-1)).toBeCloseTo(await rmse(model, rows), 5);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
}, 60_000);

describe("with derived features", async () => {
  const initModel = await train(january, { ...everything, ...few, rounds: 20 });
  const blend = await fitTo(january.slice(0, 400), {
    target: "y",
    preset: "best",
    folds: 2,
    ...few,
  });
  const fresh = orders(1500, 110, 2);

  test("more rounds on the same rows do not learn their labels from the old statistics", async () => {
    const noise = (seed) =>
      orders(900, 400, seed).map((row, at) => ({ ...row, y: (at * 7919) % 13 }));
    const options = { target: "y", features: ["shop"], ...few, maxDepth: 2 };
    const first = await train(noise(0), { ...options, derive: "categories" });
    const model = await train(noise(0), { ...options, initModel: first, rounds: 30 });
    expect(await rmse(model, noise(1))).toBeLessThan(1.06 * (await rmse(first, noise(1))));
  });

  test.each([
    ["a model", initModel],
    ["a blend", blend],
  ])("%s is continued and refreshed", async (_, start) => {
    for (const more of [
      { rounds: 20, eta: 0.2 },
      { refresh: true, eta: 0.3 },
    ]) {
      const model = reloaded(
        await train(february, { initModel: start, valid: fresh, ...more, ...quiet }),
      );
      const loss = await rmse(model, fresh);
      expect(loss).toBeLessThan(await rmse(start, fresh));
      expect(model.history[0].scores.at(-1)).toBeCloseTo(loss, 5);
      expect(model.parameters.derive).toBe(start.parameters.derive);
    }
  });

  test("a formula is stored once, and constraints hold", async () => {
    const options = { ...everything, ...few, monotoneConstraints: { a: -1 } };
    const first = await train(january, options);
    for (const more of [{}, { refresh: true }]) {
      const model = await train(february, { initModel: first, ...few, ...more });
      expect(model.derived.filter(({ kind }) => kind === "hour")).toHaveLength(1);
      for (const row of february.slice(0, 50))
        expect(model.predict({ ...row, a: 0.9 })).toBeLessThanOrEqual(
          model.predict({ ...row, a: 0.1 }),
        );
    }
  });

  test("a stream is refused, with what to do", async () => {
    await expect(train(() => [february], { initModel, ...quiet })).rejects.toThrow("hour of at");
    const rows = january.map(({ shop, y }) => ({ shop, y }));
    const plain = await train(rows, { target: "y", derive: "categories", ...few });
    await expect(train(() => [rows], { initModel: plain, ...few })).rejects.toThrow('derive as ""');
    const options = { initModel: plain, derive: "", ...few };
    expect(saveModel(await train(() => [rows], options))).toBe(
      saveModel(await train(rows, options)),
    );
  });

  test.each([
    ["a new model", { ...everything, monotoneConstraints: { a: 1 }, subsample: 0.7 }],
    ["DART", { ...everything, rateDrop: 0.3 }],
    ["more rounds", { initModel, valid: fresh, earlyStoppingRounds: 4 }],
    ["more rounds of a blend", { initModel: blend }],
    ["a refresh", { initModel: blend, refresh: true }],
  ])(
    "a checkpoint of %s opens as the model so far, and ends in the same bytes",
    async (name, own) => {
      const options = { ...few, ...own };
      const whole = await train(february, options);
      const checkpoint = join(folder, `${name}.json`);
      const control = new AbortController();
      const onRound = ({ round, rounds }) => round === rounds - 3 && control.abort();
      const stopped = train(february, { ...options, checkpoint, signal: control.signal, onRound });
      await expect(stopped).rejects.toThrow("aborted");
      const expected = own.rateDrop
        ? await margins(await train(february, { ...options, rounds: 3 }), fresh)
        : await margins(whole, fresh, { rounds: whole.rounds - 3 });
      expect(await margins(await readModel(checkpoint), fresh)).toEqual(expected);

      const resuming = { ...options, checkpoint, resume: true };
      await expect(train(january, resuming)).rejects.toThrow("Cannot resume");
      const rounds = [];
      const model = await train(february, {
        ...resuming,
        onRound: ({ round }) => rounds.push(round),
      });
      expect([saveModel(model), rounds.length]).toEqual([saveModel(whole), 3]);
    },
  );
});

test("a checkpoint remembers that no round has beaten the starting model", async () => {
  const initModel = await train(month(300, false), { target: "y", ...few, rounds: 25 });
  const options = { initModel, ...few, valid: month(200, false, 4), earlyStoppingRounds: 4 };
  const checkpoint = join(folder, "kept.json");
  const control = new AbortController();
  const onRound = ({ round }) => round === 27 && control.abort();
  const rows = month(300, true);
  await train(rows, { ...options, checkpoint, signal: control.signal, onRound }).catch(() => {});
  const model = await train(rows, { ...options, checkpoint, resume: true });
  expect([model.rounds, saveModel(model)]).toEqual([25, saveModel(await train(rows, options))]);
});

test.each([
  [{}],
  [{ boosting: "gradient", target: "store" }],
  [{ multiStrategy: "multi_output_tree", target: "store" }],
  [{ numParallelTree: 2, eta: [0.5, 0.4, 0.3, 0.3, 0.2, 0.1] }],
  [{ objective: "reg:quantileerror", quantileAlpha: [0.2, 0.8] }],
])("a refresh of %j on the model's own rows changes nothing", async (options) => {
  const rows = month(300, true);
  const initModel = await train(rows, { target: "y", ...few, ...options });
  const model = await train(rows, { initModel, refresh: true });
  const before = await margins(initModel, rows);
  expect([...(await margins(model, rows))]).toEqual(
    [...before].map((own) => expect.closeTo(own, 3)),
  );
});

test.each([[{}], [{ refresh: true, ignore: "more" }]])(
  "several processes give the bytes of one, with %j",
  async (more) => {
    const initModel = await train(month(300, false), { target: "y", ...few });
    const rows = month(300, true)
      .map((row, at) => ({ ...row, more: at % 5 }))
      .sort((a, b) => a.store.length - b.store.length);
    const options = { initModel, ...few, ...more };
    const shares = [rows.slice(0, 100), [], rows.slice(100)];
    const models = await Promise.all(
      localCollectives(3).map((collective) =>
        train(shares[collective.rank], { ...options, collective }),
      ),
    );
    expect(models.map(saveModel)).toEqual(Array(3).fill(saveModel(await train(rows, options))));
  },
);
