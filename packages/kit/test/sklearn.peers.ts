import { test } from "vitest";
import { classicCase, RECORDED_CLASSIC_SEEDS, runScikitLearn } from "./sklearn/cases.mjs";
import { expectClassicMargins } from "./sklearn/compare.js";

const SEEDS = 300;

test("classic GBDT gives scikit-learn's margins", async () => {
  const cases = Array.from({ length: SEEDS }, (_, seed) =>
    classicCase(RECORDED_CLASSIC_SEEDS + seed),
  );
  const differing = await expectClassicMargins(cases, runScikitLearn(cases));
  console.log(`${differing} of ${SEEDS} tables differ from scikit-learn.`);
}, 400_000);
