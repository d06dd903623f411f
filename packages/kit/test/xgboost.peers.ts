import { test } from "vitest";
import { matchCase, outlierCases, RECORDED_SEEDS } from "./xgboost/cases.mjs";
import { expectMatches, expectOutlierFit } from "./xgboost/compare.js";
import { runXGBoost } from "./xgboost/live.mjs";
import { methodCase, RECORDED_METHOD_SEEDS } from "./xgboost/method-cases.mjs";

const SEEDS = 900;
const METHOD_SEEDS = 1800;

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
