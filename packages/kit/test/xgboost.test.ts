import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { test } from "vitest";
import {
  matchCase,
  outlierCases,
  RECORDED_OUTLIER_ROWS,
  RECORDED_SEEDS,
} from "./xgboost/cases.mjs";
import { expectMatches, expectOutlierFit } from "./xgboost/compare.js";
import { methodCase, RECORDED_METHOD_SEEDS } from "./xgboost/method-cases.mjs";
import { RECORDED_VECTOR_SEEDS, vectorCase } from "./xgboost/vector-cases.mjs";

const file = new URL("fixtures/xgboost-3.4.2.json.gz", import.meta.url);
const recording = JSON.parse(gunzipSync(readFileSync(file)));

test("grows the trees that XGBoost was recorded to grow", async () => {
  const cases = Array.from({ length: RECORDED_SEEDS }, (_, seed) => matchCase(seed));
  await expectMatches(cases, recording.matches);
});

test("does so under every tree method and objective, with constraints and sparse rows", async () => {
  const cases = Array.from({ length: RECORDED_METHOD_SEEDS }, (_, seed) => methodCase(seed));
  await expectMatches(cases, recording.methods);
});

test("does so with vector leaves", async () => {
  const cases = Array.from({ length: RECORDED_VECTOR_SEEDS }, (_, seed) => vectorCase(seed));
  await expectMatches(cases, recording.vectors);
});

test.each([0, 1, 2])(
  "fits the other rows as well as XGBoost beside huge outlier %i",
  async (index) => {
    await expectOutlierFit(outlierCases(RECORDED_OUTLIER_ROWS)[index], recording.outliers[index]);
  },
);
