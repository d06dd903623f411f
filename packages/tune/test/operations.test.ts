import { loadModel, saveModel } from "@gbt/model";
import { defineObjective } from "@gbt/objectives";
import { describe, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { crossValidate, evaluate, fit as fitTo, train, tune } from "./trainer.js";

const quiet = { onWarning() {} };
const dataOf = (rows, seed = 0) => ({ ...table(rows, seed).features, y: table(rows, seed).amount });
const data = dataOf(240);
const quick = { target: "y", eta: 0.3, ...quiet };
const treesOf = ({ trees, baseMargin }) => ({ trees, baseMargin });

describe("fit", () => {
  test("beats the defaults, tells its own error, and its settings give the same trees in train", async () => {
    const model = await fitTo(data, { target: "y", threads: 1 });
    const { scores, settings, ...rest } = model.summary;
    expect(rest).toMatchObject({
      task: "regression",
      split: "plain",
      folds: 5,
      trainedRows: 240,
      scoredRows: 240,
      ending: "converged",
    });
    const fresh = dataOf(2000, 1);
    const { rmse } = await evaluate(model, fresh, quiet);
    expect(rmse).toBeLessThan(
      (await evaluate(await train(data, { target: "y" }), fresh, quiet)).rmse,
    );
    expect(scores.rmse.score / rmse).toBeCloseTo(1, 0);
    const mean = data.y.reduce((sum, y) => sum + y) / 240;
    expect(scores.rmse.baseline).toBeCloseTo(
      Math.hypot(...data.y.map((y) => y - mean)) / Math.sqrt(240),
      1,
    );
    expect(treesOf(await train(data, { target: "y", ...settings }))).toEqual(treesOf(model));
    expect(loadModel(saveModel(model))).toEqual(model);
  });

  test("finds nothing in noise, many-level categories included", async () => {
    const { shop, noise } = table(600).features;
    const { summary } = await fitTo(
      { shop, noise, y: table(600, 1).amount },
      { ...quick, threads: 1 },
    );
    expect(summary.scores.rmse.score / summary.scores.rmse.baseline).toBeCloseTo(1.005, 1.5);
  });

  test.each([
    [
      { rounds: 7, max_depth: 2, subsample: 1 },
      { rounds: 7, maxDepth: 2, subsample: 1 },
    ],
    [
      { rounds: 9, rateDrop: 0.3 },
      { rounds: 9, rateDrop: 0.3 },
    ],
    [
      { objective: "reg:quantileerror", quantileAlpha: 0.9, rounds: 5, treeMethod: "exact" },
      { treeMethod: "exact" },
    ],
    [
      { objective: defineObjective({ loss: (margin, y) => (margin - y) ** 2 }), rounds: 5 },
      { rounds: 5 },
    ],
    [{ monotoneConstraints: { x: 1 }, rounds: 5, baseScore: 2 }, { baseScore: 2 }],
  ])("what is given overrides its choice: %j", async (options, recorded) => {
    const model = await fitTo(data, { ...quick, ...options });
    expect(model.parameters).toMatchObject(recorded);
    expect(treesOf(await train(data, { target: "y", ...model.summary.settings }))).toEqual(
      treesOf(model),
    );
  });

  test("ranks when there are groups, against a random order", async () => {
    const { summary } = await fitTo(
      { ...data, y: data.y.map(Math.floor).sort(), x: [...data.y].sort() },
      { ...quick, group: "shop", rounds: 5 },
    );
    expect(summary).toMatchObject({ task: "ranking", split: "grouped" });
    expect(summary.scores["ndcg@32"].baseline).toBeLessThan(0.9);
  });

  test("holds out one part of large data, and out of time or asked to stop, still gives a model", async () => {
    for (const options of [{ timeLimit: 1e-6 }, { onProgress: () => "stop" }]) {
      const model = await fitTo(dataOf(12_000), { target: "y", threads: 1, ...options });
      expect([model.rounds, model.summary]).toMatchObject([
        1,
        { folds: 1, scoredRows: 2400, ending: "time" },
      ]);
    }
  });

  test("a ranker with nothing to learn from scores as a random order, however the rows are sorted", async () => {
    // The first of each query's four rows is the relevant one.
    const rows = Array.from({ length: 200 }, (_, row) => ({
      x: 1,
      query: row >> 2,
      y: +(row % 4 === 0),
    }));
    const atRandom = [2, 3, 4, 5].reduce((sum, place) => sum + 1 / Math.log2(place), 0) / 4;
    for (const own of [rows, rows.toReversed()]) {
      const { summary } = await fitTo(own, { target: "y", group: "query", rounds: 3, ...quiet });
      expect(summary.scores["ndcg@32"].score).toBeCloseTo(atRandom, 12);
    }
  });

  test("copes with three rows, and with a class of one row", async () => {
    expect((await fitTo({ x: [1, 2, 3], y: [1.5, 2, 3] }, quick)).summary.folds).toBe(3);
    expect(
      (await fitTo({ ...data, y: data.y.map((_, row) => row === 5) }, { ...quick, rounds: 3 }))
        .classes,
    ).toEqual([false, true]);
  });

  test.each([
    [{ checkpoint: "x" }, "checkpoint is for train"],
    [{ timeLimt: 1 }, 'Did you mean "timeLimit"'],
    [{ split: "grouped" }, "Name their column with group"],
    [{ time: "colour" }, "numbers or dates"],
    [{ objective: "binary:logistic" }, /row index \d+, the label/],
    [{ signal: AbortSignal.abort() }, "aborted"],
  ])("refuses %j", (options, message) =>
    expect(fitTo(data, { ...quick, ...options })).rejects.toThrow(message),
  );
});

test("time-ordered cross-validation is training on each past and scoring the next stretch", async () => {
  const options = { target: "y", rounds: 6, subsample: 0.7, ignore: "shop", metrics: "mae" };
  const result = await crossValidate(data, { ...options, split: "time", folds: 2 });
  const rows = rowsOf(data);
  const scores = [];
  for (const end of [80, 160])
    scores.push(
      (
        await evaluate(await train(rows.slice(0, end), options), rows.slice(end, end + 80), {
          metrics: "mae",
        })
      ).mae,
    );
  expect(result.scores.mae).toMatchObject({
    score: (scores[0] + scores[1]) / 2,
    deviation: expect.closeTo(Math.abs(scores[0] - scores[1]) / 2, 9),
  });
});

describe("tune", () => {
  const options = { ...quick, folds: 2, trials: 10 };
  test("drops poor trials, and returns the best, which cross-validation confirms", async () => {
    const result = await tune(data, { ...options, threads: 1 });
    expect(result.trials.some(({ dropped }) => dropped)).toBe(true);
    const { scores } = await crossValidate(data, { target: "y", folds: 2, ...result.settings });
    expect(scores.rmse.score).toBe(Math.min(...result.trials.map(({ score }) => score)));
  });

  test("tries each point of a small space once", async () => {
    const { trials } = await tune(data, {
      ...options,
      threads: 1,
      space: { max_depth: [1, 2, 3] },
    });
    expect(trials.map(({ settings }) => settings.maxDepth).sort()).toEqual([1, 2, 3]);
  });

  test.each([
    [{ space: { max_dpeth: [1] } }, 'Did you mean "max_depth"'],
    [{ space: { lambda: { min: 0, max: 1, log: true } } }, "above 0"],
    [{ space: { eta: [0.1] } }, "eta cannot be in space"],
    [{ space: { maxDepth: [-1] } }, "maxDepth must be"],
  ])("refuses %j", (more, message) =>
    expect(tune(data, { ...options, ...more })).rejects.toThrow(message),
  );
});
