import { shapValues } from "@gbt/explain";
import { loadModel, saveModel } from "@gbt/model";
import { predictMatrix } from "@gbt/predict";
import { transformSync } from "rolldown/experimental";
import { expect } from "vitest";
import { expectClose } from "../../../testing/close.js";
import { importModel, toTypeScript } from "../src/index.js";

export async function expectLikeLightGBM({ name, text, rows, margin, prediction, contribs }) {
  const model = importModel(text);
  const quiet = { onWarning() {} };
  expectClose(
    rows.flatMap((row) => model.predict(row, { output: "margin" })),
    margin,
    name,
  );
  expectClose(
    rows.flatMap((row) => model.predict(row)),
    prediction,
    name,
  );
  expectClose(await predictMatrix(model, rows, quiet), prediction, name);
  expectClose(await shapValues(model, rows, quiet), contribs, name);
  const { code } = transformSync("model.ts", toTypeScript(model, quiet));
  const predict = new Function(`${code.replaceAll(/^export /gm, "")}; return predict;`)();
  expectClose(
    rows.flatMap((row) => predict(row)),
    prediction,
    name,
  );
  expect(loadModel(saveModel(model))).toEqual(model);
}
