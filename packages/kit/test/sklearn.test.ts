import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { test } from "vitest";
import { classicCase, RECORDED_CLASSIC_SEEDS } from "./sklearn/cases.mjs";
import { expectClassicMargins } from "./sklearn/compare.js";

test("classic GBDT gives the margins that scikit-learn was recorded to give", async () => {
  const recording = JSON.parse(
    gunzipSync(readFileSync(new URL("fixtures/sklearn.json.gz", import.meta.url))),
  );
  await expectClassicMargins(
    Array.from({ length: RECORDED_CLASSIC_SEEDS }, (_, seed) => classicCase(seed)),
    recording,
  );
});
