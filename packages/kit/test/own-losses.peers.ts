import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { crossValidate, defineObjective, fit as fitTo } from "../src/index.js";

/** Demand is even between a level and that plus a spread, so its quantiles are known. */
const salesOf = (count) =>
  drawn(count, (draw) => {
    const [a, b, price] = [draw(), draw(), 1 + Math.floor(9 * draw())];
    const [level, spread] = [100 + 300 * a * b, 40 + 100 * a];
    return { a, b, price, level, spread, y: level + spread * draw() };
  });
const costAt = (price) => (margin, label) =>
  margin < label ? price * (label - margin) : margin - label;
const meanOver = (rows, term) => rows.reduce((sum, row) => sum + term(row), 0) / rows.length;

test("each row's price sets its own quantile, in fit too", async () => {
  const all = salesOf(5000);
  const [rows, later] = [all.slice(0, 3000), all.slice(3000)];
  const loss = (margin, label, { price }) => costAt(price)(margin, label);
  const objective = defineObjective({ side: ["price"], loss });
  const options = { target: "y", features: ["a", "b", "price"], objective, threads: 1 };
  const model = await fitTo(rows, options);
  const best = meanOver(later, (row) =>
    loss(row.level + (row.spread * row.price) / (row.price + 1), row.y, row),
  );
  expect(meanOver(later, (row) => loss(model.predict(row), row.y, row))).toBeLessThan(1.12 * best);
  expect(model.summary.scores.loss.score / best).toBeCloseTo(1.05, 0.8);
  const { scores } = await crossValidate(rows, { ...options, rounds: 30, maxDepth: 3 });
  expect(scores.loss.score).toBeLessThan(1.25 * best);
});
