import { expect, test } from "vitest";
import { matchCase, outlierCases, RECORDED_SEEDS, sampledCase } from "./xgboost/cases.mjs";
import { expectMatches, expectOutlierFit, trainCase } from "./xgboost/compare.js";
import { runXGBoost } from "./xgboost/live.mjs";
import { methodCase, RECORDED_METHOD_SEEDS } from "./xgboost/method-cases.mjs";
import { RECORDED_VECTOR_SEEDS, vectorCase } from "./xgboost/vector-cases.mjs";

const SEEDS = 900;
const METHOD_SEEDS = 1800;
const VECTOR_SEEDS = 800;

test("grows the trees that XGBoost grows, on tables other than the recorded ones", async () => {
  const cases = Array.from({ length: SEEDS }, (_, seed) => matchCase(RECORDED_SEEDS + seed));
  const diverged = await expectMatches(cases, runXGBoost(cases));
  console.log(`${diverged} of ${SEEDS} tables diverged from XGBoost, each at a near tie.`);
}, 400_000);

test("does so under every tree method and objective, with constraints and sparse rows", async () => {
  const cases = Array.from({ length: METHOD_SEEDS }, (_, seed) =>
    methodCase(RECORDED_METHOD_SEEDS + seed),
  );
  const diverged = await expectMatches(cases, runXGBoost(cases));
  console.log(`${diverged} of ${METHOD_SEEDS} tables diverged from XGBoost, each at a near tie.`);
}, 400_000);

test("does so with vector leaves", async () => {
  const cases = Array.from({ length: VECTOR_SEEDS }, (_, seed) =>
    vectorCase(RECORDED_VECTOR_SEEDS + seed),
  );
  const diverged = await expectMatches(cases, runXGBoost(cases));
  console.log(`${diverged} of ${VECTOR_SEEDS} tables diverged from XGBoost, each at a near tie.`);
}, 400_000);

test.each(["reg:squarederror", "binary:logistic", "multi:softprob"])(
  "sampling by gradient gives XGBoost's held-out loss within 1%, over eight seeds: %s",
  async (objective) => {
    const cases = Array.from({ length: 8 }, (_, seed) => sampledCase(objective, seed));
    const results = runXGBoost(cases);
    const total = { ours: 0, theirs: 0 };
    for (const [index, testCase] of cases.entries()) {
      total.ours += testCase.lossOf((await trainCase(testCase)).probes);
      total.theirs += testCase.lossOf(results[index].probes);
    }
    console.log(`${objective}: ${(total.ours / total.theirs).toFixed(4)} of XGBoost's loss.`);
    expect(Math.abs(total.ours / total.theirs - 1)).toBeLessThan(0.01);
  },
  400_000,
);

// More rows leave fewer bits for each.
test.each([2000, 300_000])(
  "fits the other rows as well as XGBoost beside a huge outlier, in %i rows",
  async (rows) => {
    const cases = outlierCases(rows);
    const results = runXGBoost(cases);
    for (const [index, testCase] of cases.entries())
      await expectOutlierFit(testCase, results[index]);
  },
  400_000,
);
