import { expect, test } from "vitest";
import {
  checkHasProbabilities,
  companionMetrics,
  defaultMetrics,
  quantileMetrics,
  suitableMetrics,
} from "../src/default-metrics.js";
import { ndcg } from "../src/index.js";

const labelsOf = (values, targets = 1) => ({ targets, every: (accepts) => values.every(accepts) });
const flags = labelsOf([0, 1]);
const lookUp = (metric) => ({ metric, rule: ndcg().labels });

test.each([
  [{ link: "identity" }, ["rmse"], ["mae"]],
  [{ link: "logistic" }, ["logloss"], ["error"]],
  [{ link: "step" }, ["error"], []],
  [{ link: "softmax", outputs: 3 }, ["mlogloss"], ["merror"]],
  [{ link: "identity", task: "classification" }, ["auc"], []],
  [{ link: "exp", metric: "poisson-nloglik" }, ["poisson-nloglik"], []],
  [{ link: "identity", scope: "group" }, ["ndcg@32"], []],
])("%j is scored by %j, with %j beside", (traits, own, beside) => {
  expect([defaultMetrics(traits, flags, lookUp), companionMetrics(traits, flags)]).toEqual([
    own,
    beside,
  ]);
});

test("a ranking of amounts is scored by their order", () => {
  const traits = { link: "identity", scope: "group", metric: "ndcg" };
  expect(suitableMetrics(traits, labelsOf([0.5, 1200]), lookUp)).toEqual(["concordance"]);
});

test("a loss of several outputs is its own metric, and without one there is none", () => {
  const traits = { name: "pair", link: "identity", outputs: 2 };
  const loss = ([a, b], label) => a * label + b;
  const [{ losses }] = suitableMetrics({ ...traits, loss }, flags, lookUp);
  const out = new Float64Array(2);
  losses({ predictions: [1, 2, 3, 4], labels: [10, 100], outputs: 2 }, out);
  expect([...out]).toEqual([12, 304]);
  expect(() => defaultMetrics(traits, flags, lookUp)).toThrow("scores the 2 outputs of pair");
});

test("each quantile has its own loss and coverage, named without float32's noise", () => {
  const parameters = { quantileAlpha: [Math.fround(0.1), 0.9] };
  expect(quantileMetrics({ metric: "quantile", parameters })).toEqual([
    "quantile@0.1",
    "quantile@0.9",
    "coverage@0.1",
    "coverage@0.9",
  ]);
});

test("margins are not taken for probabilities, except as XGBoost takes its own", () => {
  const traits = { name: "raw", link: "identity", task: "classification" };
  expect(() => checkHasProbabilities(traits, ["auc", "logloss"])).toThrow(
    "logloss needs probabilities",
  );
  expect(() => checkHasProbabilities({ ...traits, metric: "logloss" }, "logloss")).not.toThrow();
  expect(() => checkHasProbabilities({ ...traits, metric: "logloss" }, "f1")).toThrow("f1 needs");
});
