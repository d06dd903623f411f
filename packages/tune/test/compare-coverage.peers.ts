import * as metrics from "@gbt/metrics";
import { expect, test } from "vitest";
import { compare } from "../src/index.js";
import { equallyGoodModels, readings } from "./readings.js";

const REGRESSION = { target: "amount" };
const BINARY = { target: "event", objective: "binary:logistic" };
const RANKING = { target: "grade", objective: "rank:ndcg", group: "group" };
const uneven = (group) => 2 + (group % 9);
const GROUPED = { group: "group" };

async function shareHoldingZero(training, options, runs, groups, sizeOf) {
  const [old, own] = await equallyGoodModels(training);
  let held = 0;
  for (let seed = 0; seed < runs; seed++) {
    const { lower, upper } = await compare(old, own, readings(seed, groups, sizeOf), options);
    held += lower <= 0 && upper >= 0;
  }
  return held / runs;
}

test.each([
  ["rmse", REGRESSION, { metric: metrics.rmse }, 2000, 200],
  ["weighted mae", REGRESSION, { metric: metrics.mae, weight: "weight" }, 2000, 200],
  ["logloss", BINARY, { metric: metrics.logloss }, 2000, 200],
  ["accuracy", BINARY, { metric: metrics.accuracy }, 2000, 200],
  ["auc", BINARY, { metric: metrics.auc }, 1000, 80],
  ["rmse in 40 groups", REGRESSION, { metric: metrics.rmse, ...GROUPED }, 2000, 40, uneven],
  ["rmse in 10 groups", REGRESSION, { metric: metrics.rmse, ...GROUPED }, 2000, 10, () => 20],
  ["r2 in groups", REGRESSION, { metric: metrics.r2, ...GROUPED }, 1000, 40, uneven],
  ["auc in groups", BINARY, { metric: metrics.auc, ...GROUPED }, 1000, 40, uneven],
  ["f1 in groups", BINARY, { metric: metrics.f1, ...GROUPED }, 1000, 40, uneven],
  ["ndcg of queries", RANKING, { metric: metrics.ndcg({ k: 5 }) }, 1000, 30, uneven],
])(
  "between equally good models, the interval of %s holds zero 93 to 97 times in 100",
  async (name, ...setting) => {
    const share = await shareHoldingZero(...setting);
    console.log(`${name}: ${share}`);
    expect(share).toBeGreaterThanOrEqual(0.93);
    expect(share).toBeLessThanOrEqual(0.97);
  },
);

test("those groups matter: taken as single rows, they give false verdicts", async () => {
  const share = await shareHoldingZero(REGRESSION, { metric: metrics.rmse }, 300, 40, uneven);
  console.log(`rmse, with the groups not named: ${share}`);
  expect(share).toBeLessThan(0.93);
});
