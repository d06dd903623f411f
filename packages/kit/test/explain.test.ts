import { expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import {
  evaluate,
  loadModel,
  permutationImportance,
  report,
  toXGBoost,
  train,
} from "../src/index.js";
import { headingsWith } from "./reports.js";

const { features, amount } = table(1500);
const data = { ...features, y: amount };
const headings = (html) => html.match(/(?<=<h2>)[^<]+/g);

test("permutation importance follows the objective's metric, or the one that is named", async () => {
  const rows = { x: features.x, y: features.x.map((x) => 6 * x) };
  const model = await train(rows, { target: "y", rounds: 15 });
  const [first] = await permutationImportance(model, rows);
  // Two independent draws from 0 to 6 differ by √6, as a root mean square.
  expect(first.importance).toBeCloseTo(Math.sqrt(6), 0);
  expect(await permutationImportance(model, rows, { seed: 1 })).not.toEqual([first]);

  const classes = { ...rows, y: features.x.map((x) => x > 0.5) };
  const [{ importance }] = await permutationImportance(
    await train(classes, { target: "y", rounds: 5 }),
    classes,
    { metrics: "auc" },
  );
  expect(importance).toBeCloseTo(0.5, 1);
});

test.each([
  [
    "of quantiles",
    { objective: "reg:quantileerror", quantileAlpha: [0.1, 0.9] },
    data,
    headingsWith("Residuals", "Quantiles"),
  ],
  ["of hazards", { objective: "survival:cox" }, data, headingsWith()],
])("a report %s shows what it can", async (_, options, rows, expected) => {
  const html = await report(
    await train(data, { target: "y", rounds: 2, maxDepth: 3, ...options }),
    rows,
  );
  expect([headings(html), html.includes("NaN")]).toEqual([expected, false]);
});

test("an imported model is scored, and trained on, like any other", async () => {
  const rows = { x: features.x, gappy: features.gappy, y: amount };
  const own = await train(rows, { target: "y", rounds: 3 });
  const imported = loadModel(toXGBoost(own));
  expect(await evaluate(imported, rows, { target: "y" })).toEqual(await evaluate(own, rows));
  const more = async (initModel) =>
    (await train(rows, { target: "y", rounds: 2, initModel })).trees.slice(3);
  expect(await more(imported)).toEqual(await more(own));
});
