import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";

const read = (path) => readFileSync(new URL(`fixtures/${path}`, import.meta.url));

/** Saved by XGBoost 1.7 to 3.4, each with that version's outputs over all trees. */
export const xgboostFiles = readdirSync(new URL("fixtures/xgboost", import.meta.url))
  .filter((name) => !name.includes("expected"))
  .map((name) => ({
    name,
    bytes: read(`xgboost/${name}`),
    ...JSON.parse(read(`xgboost/${name.replace(/\.\w+$/, "")}.expected.json`)),
  }));

export const xgboostFile = (name) => xgboostFiles.find((file) => file.name === name);

/** What lightgbm-models.py printed for one seed. */
export const lightgbmFiles = JSON.parse(gunzipSync(read("lightgbm.json.gz")));

/** They agree to 1e-5 of the largest, or of 1. */
export function expectClose(actual, expected, label?) {
  expect(actual.length, label).toBe(expected.length);
  const size = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const error = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  expect(error / size, label).toBeLessThan(1e-5);
}
