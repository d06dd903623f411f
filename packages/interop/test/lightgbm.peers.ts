import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectLikeLightGBM } from "./lightgbm.js";

test("fresh LightGBM models give LightGBM's outputs, on thresholds, zeros, missing values and categories", async () => {
  const script = fileURLToPath(new URL("lightgbm-models.py", import.meta.url));
  expect(
    process.env.GBT_PYTHON,
    "Set GBT_PYTHON to a Python that has LightGBM and pandas",
  ).toBeTruthy();
  const files = JSON.parse(
    execFileSync(process.env.GBT_PYTHON, [script, ..."123456789"], { maxBuffer: 2 ** 30 }),
  );
  expect(files.length).toBeGreaterThan(100);
  for (const file of files) await expectLikeLightGBM(file);
});
