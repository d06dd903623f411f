import { applyLink } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { auc, mae, mlogloss, rmse } from "@gbt/metrics";
import { logistic, softmax } from "@gbt/objectives";
import { expect, test } from "vitest";
import { arrays, COLUMNS, matrix, run } from "./data.js";

const data = matrix(arrays(600));
const held = { ...arrays(300, 1), weights: Array.from({ length: 300 }, (_, row) => row % 3) };
const valid = matrix(held);
const scripted = (scores, traits = {}) => ({
  name: "scripted",
  evaluate: () => scores.shift(),
  ...traits,
});

test("each round reports the weighted score of the model so far", async () => {
  const reports = [];
  const model = await run(data, {
    valid: { held: valid, own: data },
    metrics: [mae, rmse],
    onRound: (report) => reports.push(report),
  });
  expect(reports.map(({ round, rounds }) => [round, rounds])).toEqual(
    [1, 2, 3, 4, 5].map((round) => [round, 5]),
  );
  for (const { round, scores } of reports) {
    const squares = held.weights.map((weight, row) => {
      const prediction = model.predict(held.values.subarray(row * COLUMNS, (row + 1) * COLUMNS), {
        rounds: round,
      });
      return weight * (prediction - held.labels[row]) ** 2;
    });
    expect(scores.held.rmse).toBeCloseTo(Math.sqrt(squares.reduce((a, b) => a + b) / 300), 12);
  }
  expect(model.history[3]).toEqual({
    data: "own",
    metric: "rmse",
    scores: reports.map(({ scores }) => scores.own.rmse),
  });
  // Without validation data, the same scores come from the training margins.
  expect((await run(data, { metrics: [rmse] })).history).toEqual([
    { ...model.history[3], data: "train" },
  ]);
});

test.each([
  [logistic, 1, { baseScore: 0.5 }],
  [softmax(3), 3, { baseScore: 0 }],
])(
  "metrics see the model's own probabilities, even at extreme margins: %#",
  async (objective, outputs, fromZero) => {
    const { values, labels } = arrays(203);
    const baseMargins = Float32Array.from({ length: 203 * outputs }, (_, at) =>
      at % 7 ? Math.sin(at) : 3 * (at - 100),
    );
    const classes = labels.map((label) => +(label > 2) + +(outputs > 1 && label > 3));
    const labelled = matrix({ values, labels: classes, baseMargins });
    const seen = [];
    const metrics = [{ name: "spy", evaluate: (rows) => seen.push(rows.predictions.slice()) }];
    const options = { objective, metrics, rounds: 1 };
    const model = await run(labelled, { ...options, ...fromZero });
    await run(labelled, { ...options, valid: labelled });
    const expected = baseMargins.map((base, at) => {
      const row = Math.floor(at / outputs);
      const own = values.subarray(row * COLUMNS, (row + 1) * COLUMNS);
      return base + [model.predict(own, { output: "margin" })].flat()[at % outputs];
    });
    applyLink(objective.link, expected, outputs, expected);
    expect(seen).toEqual([expected, expected]);
  },
);

test.each([
  [[5, 3, 3, 4, 1], {}, 2, 4],
  [[5, 6, 4, 7, 3, 9], {}, 5, 6],
  [[1, 2, 3, 2, 3, 9], { higherIsBetter: true }, 3, 5],
])("early stopping follows the last metric: %j", async (scores, traits, best, rounds) => {
  const model = await run(data, {
    valid,
    metrics: [rmse, scripted(scores, traits)],
    rounds: 6,
    earlyStoppingRounds: 2,
  });
  expect([model.bestRound, model.rounds]).toEqual([best, rounds]);
});

test("early stopping follows the last set, and stops an overfit", async () => {
  const model = await run(data, {
    valid: { own: data, held: valid },
    metrics: [rmse],
    rounds: 500,
    earlyStoppingRounds: 5,
  });
  const { scores } = model.history[1];
  expect([model.bestRound, model.rounds]).toEqual([
    scores.indexOf(Math.min(...scores)) + 1,
    model.bestRound + 5,
  ]);
});

test("the callback is awaited, and can stop or throw", async () => {
  expect(
    (await run(data, { onRound: async ({ round }) => (round === 2 ? "stop" : true) })).rounds,
  ).toBe(2);
  await expect(run(data, { onRound: () => Promise.reject(new Error("mine")) })).rejects.toThrow(
    "mine",
  );
});

test("aborting rejects with the reason: before, between rounds, or from a timer", async () => {
  await expect(run(data, { signal: AbortSignal.abort("early") })).rejects.toBe("early");
  const controller = new AbortController();
  await expect(
    run(data, { signal: controller.signal, onRound: () => controller.abort() }),
  ).rejects.toMatchObject({ name: "AbortError" });
  await expect(run(data, { signal: AbortSignal.timeout(20), rounds: 1e9 })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

const binary = (labelOf) =>
  matrix({ ...arrays(50), labels: Array.from({ length: 50 }, (_, row) => labelOf(row)) });
test.each([
  [data, { earlyStoppingRounds: 3 }, "needs validation data"],
  [data, { valid }, "valid needs metrics"],
  [data, { valid: {}, metrics: [rmse] }, "valid must be a DMatrix"],
  [data, { metrics: [rmse, rmse] }, "listed twice"],
  [data, { metrics: [mlogloss] }, "one output per class"],
  [
    data,
    { metrics: [auc] },
    /row index \d+, the label is .* but the metric auc needs labels from 0 to 1/,
  ],
  [data, { metrics: [scripted(["1"])] }, 'must return a number, but it returned "1"'],
  [
    data,
    { valid: matrix({ ...held, weights: held.weights.map(() => 0) }), metrics: [rmse] },
    /"valid" has a total weight of zero/,
  ],
  [
    binary((row) => row % 2),
    { objective: logistic, valid: binary(() => 1), metrics: [auc], earlyStoppingRounds: 1 },
    /round 1, auc on "valid" is NaN/,
  ],
])("refuses %#", (given, options, message) => expect(run(given, options)).rejects.toThrow(message));

test("a validation set too large to stay in the arena is scored all the same", async () => {
  const wide = (rows) =>
    DMatrix.dense(
      new Float32Array(rows * 2000).map((_, cell) => (cell % 2000 ? 0 : (cell / 2000) % 3)),
      {
        rows,
        columns: 2000,
        labels: Array.from({ length: rows }, (_, row) => row % 3),
      },
    );
  const [small, large] = [wide(30), wide(9000)];
  const { history } = await run(small, {
    valid: { small, large },
    metrics: [mae],
    rounds: 2,
    threads: 2,
  });
  expect(history[1].scores).toEqual(history[0].scores.map((score) => expect.closeTo(score, 12)));
});
