// Records XGBoost's results for the tests that run without Python. After changing cases.mjs, run:
//
//     GBT_PYTHON=path/to/python node packages/kit/test/xgboost/record.mjs
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { matchCase, outlierCases, RECORDED_OUTLIER_ROWS, RECORDED_SEEDS } from "./cases.mjs";
import { runXGBoost } from "./live.mjs";

const recording = {
  matches: runXGBoost(Array.from({ length: RECORDED_SEEDS }, (_, seed) => matchCase(seed))),
  outliers: runXGBoost(outlierCases(RECORDED_OUTLIER_ROWS)),
};
const file = new URL("../fixtures/xgboost-3.4.2.json.gz", import.meta.url);
writeFileSync(file, gzipSync(JSON.stringify(recording), { level: 9 }));
