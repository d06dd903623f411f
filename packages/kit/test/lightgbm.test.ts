import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate, loadModel } from "../src/index.js";

const text = readFileSync(
  new URL("../../interop/test/fixtures/lgbm-rare-category.txt", import.meta.url),
  "utf8",
);
const row = { day: "Sun", kids: 3, y: 0 };
/** LightGBM 4.7's raw score for it. */
const MARGIN = 5.851663629733252;

test.each([
  ["binary sigmoid:0.25", "logloss", Math.log1p(Math.exp(0.25 * MARGIN))],
  ["regression sqrt", "mae", MARGIN ** 2],
])("a LightGBM model of %s is scored on its own predictions", async (objective, metric, score) => {
  const model = loadModel(text.replace("objective=regression", `objective=${objective}`));
  expect(await evaluate(model, [row], { target: "y", metrics: [metric] })).toEqual({
    [metric]: expect.closeTo(score, 4),
  });
});
