import { expect } from "vitest";
import { DMatrix, predictMatrix, train } from "../../src/index.js";
import { largestError } from "../xgboost/compare.js";

/** At most 2% of the cases may differ. */
export async function expectLightGBMs(cases, results) {
  const differing = [];
  for (const [index, { values, parameters, ...shape }] of cases.entries()) {
    const data = DMatrix.dense(values, { ...shape, rows: shape.labels.length });
    const ours = await predictMatrix(await train(data, parameters), data);
    const theirs = results[index];
    if (!(largestError([...ours.subarray(0, theirs.length)], theirs) < 1e-5))
      differing.push(parameters);
  }
  expect(differing.length, JSON.stringify(differing)).toBeLessThanOrEqual(0.02 * cases.length);
}
