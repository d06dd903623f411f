import { boost } from "@gbt/booster";
import { DMatrix } from "@gbt/dmatrix";
import { rmse } from "@gbt/metrics";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { crossValidate, fitModel } from "../src/index.js";
import { summariseScores } from "../src/scores.js";
import { FOLD_THREADS } from "../src/training/pool.js";
import { Trial } from "../src/training/trial.js";
import { learner as threadLearner } from "./fold-thread.mjs";

const scoresOf = (curves) => curves.map((curve) => curve.map((loss) => ({ loss })));

test("where a trial stops does not depend on how its rounds arrive", () =>
  fc.assert(
    fc.property(
      fc.array(fc.nat(9), { minLength: 20, maxLength: 20 }),
      fc.integer({ min: 1, max: 7 }),
      (curve, step) => {
        const [whole, stepped] = [20, step].map((size) => {
          const trial = new Trial({}, { rounds: 20, patience: 3, higherIsBetter: false }, 1);
          for (let at = 0; at < 20; at += size) trial.take(scoresOf([curve.slice(at, at + size)]));
          return [trial.round, trial.bestRound, trial.ending];
        });
        expect(stepped).toEqual(whole);
      },
    ),
  ));

test("a fold is scored at the round that the others chose", () => {
  const trial = new Trial({}, { rounds: 3, patience: 9, higherIsBetter: false }, 2);
  trial.take(
    scoresOf([
      [5, 1, 4],
      [5, 3, 2],
    ]),
  );
  expect([trial.bestRound, summariseScores(trial.foldScores, [{ loss: 9 }, { loss: 7 }])]).toEqual([
    2,
    { loss: { score: 3.5, deviation: 0.5, baseline: 8 } },
  ]);
});

test("boost can be the learner", async () => {
  const values = Array.from({ length: 100 }, (_, row) => row % 4);
  const data = DMatrix.dense(values, { rows: 100, columns: 1, labels: values });
  const learner = (rows, options) =>
    boost(rows, { objective: squaredError, splitFinder: hist(), metrics: [rmse], ...options });
  const { scores, rounds } = await crossValidate(data, {
    learner,
    settings: { eta: 1, lambda: 0, earlyStoppingRounds: 2 },
  });
  expect([scores.rmse.score, rounds < 4]).toEqual([expect.closeTo(0, 5), true]);
  expect(
    (await fitModel(data, { learner, settings: { eta: 0.5 } })).model.predict([3]),
  ).toBeCloseTo(3, 2);
});

test("the learner of the README fits many categories, and variants reach a learner that takes them", async () => {
  const rows = Array.from({ length: 120 }, (_, row) => ({
    shop: `s${row % 8}`,
    y: (row % 8) + (row % 7) / 7 + row / 1e4,
  }));
  const matrix = DMatrix.fromTable(rows, { target: "y" });
  const learner = (data, options) =>
    boost(data, { objective: squaredError, splitFinder: hist(), metrics: [rmse], ...options });
  expect((await fitModel(matrix, { learner })).model.predict({ shop: "s5" })).toBeCloseTo(5.4, 0);
  const { summary } = await fitModel(matrix, { learner, variants: [{ eta: 1e-6 }, { eta: 0.5 }] });
  expect(summary.settings.eta).toBe(0.5);
});

test("a fold whose score is undefined does not count", () => {
  const trial = new Trial({}, { rounds: 2, patience: 9, higherIsBetter: false }, 3);
  trial.take(
    scoresOf([
      [4, 1],
      [NaN, NaN],
      [4, 3],
    ]),
  );
  expect(summariseScores(trial.foldScores, [{ loss: 5 }]).loss).toEqual({
    score: 2,
    deviation: 1,
    baseline: 5,
  });
});

test("progress carries the curve so far, and a thread that cannot start loses no folds", async () => {
  const values = Array.from({ length: 100 }, (_, row) => row % 7);
  const data = DMatrix.dense(values, { rows: 100, columns: 1, labels: values });
  const learner = (rows, options) =>
    boost(rows, { objective: squaredError, splitFinder: hist(), metrics: [rmse], ...options });
  const [reports, warnings] = [[], []];
  const { curves } = await crossValidate(data, {
    learner,
    settings: { threads: 2, rounds: 10_000 },
    higherIsBetter: true,
    workerEntry: () => {},
    onProgress: (report) => (reports.push(report) === 2 ? "stop" : undefined),
    onWarning: (message, { code }) => code === "RESOURCES" && warnings.push(message),
  });
  expect(reports.map(({ curve }) => curve)).toEqual([curves.rmse.slice(0, 1), curves.rmse]);
  expect(warnings).toEqual([expect.stringMatching(/^A worker thread failed.*module's URL/)]);
});

test.each([
  ["no round beats it", [6, 7], [5, 8], 0],
  ["each fold's gain is at a round that the other would not choose", [2, 7], [7, 3], 0],
  ["both folds gain", [4, 3], [4, 2], 2],
])("where %s, a starting model of loss 5 gets so many more rounds", (_, first, second, rounds) => {
  const start = [{ loss: 5 }, { loss: 5 }];
  const trial = new Trial({}, { rounds: 2, patience: 9, higherIsBetter: false, start }, 2);
  trial.take(scoresOf([first, second]));
  expect([trial.chosenRound, trial.foldRounds]).toEqual([rounds, [rounds, rounds]]);
});

test("folds on another thread give the same scores and predictions", async () => {
  const usual = { ...FOLD_THREADS };
  FOLD_THREADS.leastWork = 0;
  onTestFinished(() => Object.assign(FOLD_THREADS, usual));
  const values = Array.from({ length: 100 }, (_, row) => (row * 37) % 101);
  const data = DMatrix.dense(values, { rows: 100, columns: 1, labels: values.map(Math.sqrt) });
  const onThreads = async (threads) => {
    let foldsHere = 0;
    const result = await crossValidate(data, {
      learner: (rows, settings) => {
        if (settings.rounds === 7) foldsHere++;
        return threadLearner(rows, settings);
      },
      settings: { threads, rounds: 7 },
      folds: 4,
      workerEntry: () => new URL("fold-thread.mjs", import.meta.url),
    });
    return [foldsHere, result];
  };
  const [all, alone] = await onThreads(1);
  expect([all, await onThreads(2)]).toEqual([4, [2, alone]]);
});
