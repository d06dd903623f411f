// Losses without curvature, against the built-in quantile loss and the best that can be done.
import { exp } from "@gbt/core";
import { saveModel } from "@gbt/model";
import { absoluteError, defineObjective, quantile } from "@gbt/objectives";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { train } from "./training.js";

/** Demand is even between a level and that plus a spread, so its quantiles are known. */
const salesOf = (count, unit = 1) =>
  drawn(count, (draw) => {
    const [a, b, price] = [draw(), draw(), 1 + Math.floor(9 * draw())];
    const [level, spread] = [unit * (100 + 300 * a * b), unit * (40 + 100 * a)];
    return { a, b, price, level, spread, y: level + spread * draw() };
  });
const costAt = (price) => (margin, label) =>
  margin < label ? price * (label - margin) : margin - label;
const meanOver = (rows, term) => rows.reduce((sum, row) => sum + term(row), 0) / rows.length;
const usual = { target: "y", features: ["a", "b"], rounds: 50, eta: 0.2, maxDepth: 3, threads: 1 };

test.each([1e-6, 1, 1e6])(
  "an asymmetric linear cost needs no tuning, in units of %d",
  async (unit) => {
    const all = salesOf(4000, unit);
    const [rows, later] = [all.slice(0, 2000), all.slice(2000)];
    const loss = costAt(9);
    const costOf = async (options) => {
      const model = await train(rows, { ...usual, ...options });
      return meanOver(later, (row) => loss(model.predict(row), row.y));
    };
    const builtIn = await costOf({ objective: quantile({ quantileAlpha: 0.9 }) });
    for (const definition of [
      { loss },
      { derivatives: (margin, label) => [margin < label ? -9 : 1, 0] },
      { link: "exp", loss: (margin, label) => loss(exp(margin), label) },
    ])
      expect(await costOf({ objective: defineObjective(definition) })).toBeLessThan(1.05 * builtIn);
  },
);

test("over many blocks of rows, the bytes are the same at any thread count", async () => {
  const rows = salesOf(60_000);
  const loss = (margin, label, { price }) => costAt(price)(margin, label);
  const options = {
    ...usual,
    objective: defineObjective({ side: ["price"], loss }),
    side: ["price"],
    rounds: 4,
    subsample: 0.7,
  };
  const files = [];
  for (const threads of [1, 2, 5])
    files.push(saveModel(await train(rows, { ...options, threads })));
  expect(new Set(files).size).toBe(1);
});

test.each([
  ["squared error", (margin, label) => (margin - label) ** 2 / 2, (row) => row.y],
  [
    "a logistic loss of margins",
    (margin, label) => Math.log1p(Math.exp(-label * margin)),
    (row) => (row.y > 220 ? 1 : -1),
  ],
])("%s has curvature, and is left as it is", async (_, loss, labelOf) => {
  const rows = salesOf(1000).map((row) => ({ ...row, y: labelOf(row) }));
  const treesOf = async (more) =>
    (await train(rows, { ...usual, eta: 0.5, objective: defineObjective({ loss, ...more }) }))
      .trees;
  expect(await treesOf({})).toEqual(await treesOf({ minHessian: 1e-16 }));
});

test.each([
  ["Huber's", (r) => (Math.abs(r) < 1 ? (r * r) / 2 : Math.abs(r) - 0.5)],
  ["Cauchy's", (r) => Math.log1p((r / 30) ** 2)],
  ["a dead zone", (r) => Math.max(0, Math.abs(r) - 10)],
])("%s loss withstands outliers as absolute error does", async (_, ofResidual) => {
  const rows = salesOf(2000).map((row, at) => (at % 20 ? row : { ...row, y: 1e6 }));
  const errorOf = async (objective) => {
    const model = await train(rows, { ...usual, objective, minDataInLeaf: 20 });
    return meanOver(rows, (row) => Math.abs(model.predict(row) - row.level - row.spread / 2));
  };
  const own = defineObjective({ loss: (margin, label) => ofResidual(margin - label) });
  expect(await errorOf(own)).toBeLessThan(1.25 * (await errorOf(absoluteError)));
});
