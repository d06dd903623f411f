// A user's objective is treated as its traits say, whatever it is called.
import { logistic, rankPairwise } from "@gbt/objectives";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import {
  crossValidate,
  defineObjective,
  evaluate,
  fit as fitTo,
  loadModel,
  permutationImportance,
  predictMatrix,
  report,
  saveModel,
  train,
} from "../src/index.js";

const quiet = { onWarning() {}, threads: 1 };
const rows = drawn(240, (draw, row) => {
  const [a, b] = [draw(), draw()];
  const amount = 2 * a + (0.2 + b) * draw.bell();
  return { a, b, query: row >> 3, amount, flag: +(amount > 1.3) };
});
const options = { features: ["a", "b"], eta: 0.2, ...quiet };
const reopened = (model) => loadModel(saveModel(model));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("a classification loss is classified, stratified, and stopped on itself", async () => {
  const loss = (margin, label) => Math.exp((1 - 2 * label) * margin);
  const objective = defineObjective({ name: "exponential", link: "logistic", loss });
  const model = await fitTo(rows, { ...options, target: "flag", objective });
  expect(model.summary).toMatchObject({
    task: "classification",
    split: "stratified",
    positiveClass: 1,
  });
  expect(Object.keys(model.summary.scores)).toEqual(["error", "logloss", "loss"]);
  const margins = await predictMatrix(model, rows, { output: "margin" });
  expect((await evaluate(model, rows)).loss).toBeCloseTo(
    mean(rows.map(({ flag }, row) => loss(margins[row], flag))),
    9,
  );
});

test.each([
  [{ ...logistic, name: "mine" }, "binary:logistic", { target: "flag" }],
  [{ ...rankPairwise(), name: "mine" }, "rank:pairwise", { target: "flag", group: "query" }],
])(
  "a built-in one under another name gives the same summary and scores: %#",
  async (own, name, more) => {
    const [mine, theirs] = await Promise.all(
      [own, name].map((objective) => fitTo(rows, { ...options, ...more, objective })),
    );
    const { objective: _, settings: __, ...expected } = theirs.summary;
    expect(mine.summary).toMatchObject(expected);
    expect(await evaluate(reopened(mine), rows)).toEqual(await evaluate(theirs, rows));
  },
);

test("what it declares is obeyed, by a saved file too", async () => {
  const objective = defineObjective({
    ...logistic,
    name: "survival of the rank",
    task: "regression",
    metric: "mae",
  });
  const { task, split, scores } = await crossValidate(rows, {
    ...options,
    target: "flag",
    objective,
    rounds: 3,
  });
  expect([task, split, Object.keys(scores)]).toEqual(["regression", "plain", ["mae"]]);
  const model = reopened(await train(rows, { ...options, target: "flag", objective, rounds: 3 }));
  expect(Object.keys(await evaluate(model, rows))).toEqual(["mae"]);
});

test("a loss with two outputs goes through fit, evaluate, the report and a file", async () => {
  const loss = ([centre, logSpread], label) =>
    logSpread + ((label - centre) / Math.exp(logSpread)) ** 2 / 2;
  const objective = defineObjective({ name: "gaussian", outputs: 2, loss, minHessian: 0.1 });
  const model = await fitTo(rows, { ...options, target: "amount", objective });
  // The best constant is the labels' own mean and spread.
  const centre = mean(rows.map(({ amount }) => amount));
  const variance = mean(rows.map(({ amount }) => (amount - centre) ** 2));
  const { score, baseline } = model.summary.scores.loss;
  expect([baseline, score < baseline]).toEqual([
    expect.closeTo(Math.log(variance) / 2 + 0.5, 1.5),
    true,
  ]);

  const expected = {
    loss: expect.closeTo(mean(rows.map((row) => loss(model.predict(row), row.amount))), 7),
  };
  const saved = reopened(model);
  expect([await evaluate(model, rows), await evaluate(saved, rows, { objective })]).toEqual([
    expected,
    expected,
  ]);
  await expect(evaluate(saved, rows)).rejects.toMatchObject({ options: ["metrics", "objective"] });
  await expect(evaluate(saved, rows, { objective: logistic })).rejects.toThrow("another link");
  expect(await report(saved, rows)).toContain("Regression with gaussian");
});

test("margins are not scored as if they were probabilities", () =>
  expect(
    train(rows, { ...options, target: "flag", objective: "binary:logitraw", metrics: "f1" }),
  ).rejects.toThrow("needs probabilities"));

test("a classifier of margins is scored by auc, and permutation importance follows its loss", async () => {
  const loss = (margin, label) => Math.max(0, 1 - (2 * label - 1) * margin) ** 2;
  const objective = defineObjective({ task: "classification", loss, minHessian: 0.1 });
  const model = await fitTo(rows, { ...options, target: "flag", objective });
  expect(Object.keys(model.summary.scores)).toEqual(["auc", "loss"]);
  await expect(evaluate(model, rows, { metrics: "error" })).rejects.toThrow("error@0");
  expect((await permutationImportance(model, rows))[0].feature).toBe("a");
});
