// Records XGBoost's, LightGBM's and scikit-learn's results for the tests that run without Python. After changing the cases, run:
//
//     GBT_PYTHON=path/to/python node packages/kit/test/xgboost/record.mjs
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { leafRulesCase, RECORDED_LIGHTGBM_SEEDS, runLightGBM } from "../lightgbm/cases.mjs";
import { classicCase, RECORDED_CLASSIC_SEEDS, runScikitLearn } from "../sklearn/cases.mjs";
import { matchCase, outlierCases, RECORDED_OUTLIER_ROWS, RECORDED_SEEDS } from "./cases.mjs";
import { runXGBoost } from "./live.mjs";
import { methodCase, RECORDED_METHOD_SEEDS } from "./method-cases.mjs";
import { RECORDED_VECTOR_SEEDS, vectorCase } from "./vector-cases.mjs";

const recording = {
  matches: runXGBoost(Array.from({ length: RECORDED_SEEDS }, (_, seed) => matchCase(seed))),
  methods: runXGBoost(Array.from({ length: RECORDED_METHOD_SEEDS }, (_, seed) => methodCase(seed))),
  vectors: runXGBoost(Array.from({ length: RECORDED_VECTOR_SEEDS }, (_, seed) => vectorCase(seed))),
  outliers: runXGBoost(outlierCases(RECORDED_OUTLIER_ROWS)),
};
const classic = runScikitLearn(
  Array.from({ length: RECORDED_CLASSIC_SEEDS }, (_, seed) => classicCase(seed)),
);
const leafRules = runLightGBM(
  Array.from({ length: RECORDED_LIGHTGBM_SEEDS }, (_, seed) => leafRulesCase(seed)),
);
const files = { "xgboost-3.4.2": recording, "lightgbm-4.7.0": leafRules, sklearn: classic };
for (const [name, results] of Object.entries(files)) {
  const file = new URL(`../fixtures/${name}.json.gz`, import.meta.url);
  writeFileSync(file, gzipSync(JSON.stringify(results), { level: 9 }));
}
