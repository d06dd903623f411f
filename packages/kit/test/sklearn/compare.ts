import { expect } from "vitest";
import { DMatrix, predictMatrix, train } from "../../src/index.js";
import { largestError } from "../xgboost/compare.js";

/** At most 2% of the cases may differ, as they do where two splits all but tie. Returns how many. */
export async function expectClassicMargins(cases, results) {
  const errors = [];
  for (const [
    index,
    { classes, columns, values, labels, weights, ...settings },
  ] of cases.entries()) {
    const data = DMatrix.dense(values, { rows: labels.length, columns, labels, weights });
    const objective = ["reg:squarederror", "", "binary:logistic"][classes] ?? "multi:softprob";
    const model = await train(data, {
      ...settings,
      objective,
      boosting: "gradient",
      treeMethod: "exact",
    });
    errors.push(
      largestError([...(await predictMatrix(model, data, { output: "margin" }))], results[index]),
    );
  }
  const differing = [...errors.entries()].filter(([, error]) => !(error < 1e-5));
  expect(differing.length / cases.length, String(differing)).toBeLessThanOrEqual(0.02);
  return differing.length;
}
