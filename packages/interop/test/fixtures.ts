import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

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

/** Saved by `fit`, from the `shops` of exports/cases.ts: with intervals, with a threshold, and of three classes. */
export const fitFiles = JSON.parse(gunzipSync(read("fit-models.json.gz")));
