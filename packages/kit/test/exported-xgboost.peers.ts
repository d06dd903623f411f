import { test } from "vitest";
import { expectAlike, serve } from "../../../testing/exported-xgboost.js";
import * as gbt from "../src/index.js";
import { trainCase } from "./xgboost/compare.js";
import { methodCase } from "./xgboost/method-cases.mjs";
import { vectorCase } from "./xgboost/vector-cases.mjs";

const quiet = { onWarning() {} };

test("XGBoost gives an exported model's predictions and SHAP values, for every objective and method, and for vector leaves", async () => {
  const cases = [];
  for (let seed = 0; seed < 260; seed++) {
    const { probes, columns, ...rest } = seed < 180 ? methodCase(seed) : vectorCase(seed);
    cases.push({
      rows: probes,
      columns,
      model: (await trainCase({ probes, columns, ...rest })).model,
    });
  }
  const results = serve(
    cases.map(({ model, rows }) => ({ model: gbt.toXGBoost(model, quiet), rows })),
  );
  for (const [seed, { model, rows, columns }] of cases.entries())
    await expectAlike(
      gbt,
      model,
      gbt.DMatrix.dense(rows, { rows: rows.length / columns, columns }),
      results[seed],
      `seed ${seed}`,
    );
}, 400_000);
