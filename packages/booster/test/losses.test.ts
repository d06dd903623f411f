import { mae, mape } from "@gbt/metrics";
import { aft, cox, defineObjective, gamma, poisson, quantile, squaredError } from "@gbt/objectives";
import { describe, expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import { predictions, train } from "./training.js";

const { features, amount } = table(400);
const data = { ...features, y: amount };
const run = (options, rows = data) => train(rows, { rounds: 12, maxDepth: 3, ...options });

test("quantiles cover their share of the labels", async () => {
  const quantileAlpha = [0.1, 0.5, 0.9];
  const rows = { x: features.x, y: amount };
  const model = await run(
    { objective: quantile({ quantileAlpha }), rounds: 60, maxDepth: 2 },
    rows,
  );
  const predicted = predictions(model, rows);
  const covered = quantileAlpha.map(
    (_, k) => amount.filter((y, row) => y <= predicted[3 * row + k]).length / 400,
  );
  expect(covered).toEqual(quantileAlpha.map((alpha) => expect.closeTo(alpha, 1.2)));
});

test("Poisson counts near 1e9 train normally", async () => {
  const rows = { ...features, y: amount.map((y) => Math.round(3e8 * y)) };
  const model = await run({ objective: poisson(), rounds: 60, metrics: [mape] }, rows);
  expect(model.history[0].scores.at(-1)).toBeLessThan(0.08);
});

test("an objective made from a loss alone gives the built-in one's predictions", async () => {
  const objective = defineObjective({
    link: "exp",
    loss: (margin, label) => label / Math.exp(margin) + margin,
  });
  const [mine, theirs] = await Promise.all(
    [objective, gamma].map(async (one) => predictions(await run({ objective: one }), data)),
  );
  expect([...mine]).toEqual([...theirs].map((value) => expect.closeTo(value, 4)));
});

describe("a loss without curvature far from its labels", () => {
  const rows = { x: features.x, y: features.x.map((x) => 50 * x) };
  const loss = (margin, label) => Math.abs(margin - label);

  test("starts from the median", async () => {
    const model = await run({ objective: defineObjective({ loss }), rounds: 1 }, rows);
    expect(model.baseMargin[0]).toBeCloseTo(25, -0.7);
  });

  test("says what it lacks, if that blocks every split", async () => {
    const warnings = [];
    const objective = defineObjective({
      gradients({ margins, labels }, { grad, hess }) {
        grad.set(margins.map((margin, row) => Math.sign(margin - labels[row])));
        hess.fill(1e-6);
      },
    });
    await run(
      { objective, baseScore: 0, rounds: 1, onWarning: (text) => warnings.push(text) },
      rows,
    );
    expect(warnings).toEqual([expect.stringContaining("defineObjective")]);
  });

  test("fits with a floor on its hessian", async () => {
    const model = await run(
      { objective: defineObjective({ loss, minHessian: 0.3 }), rounds: 60, metrics: [mae] },
      rows,
    );
    expect(model.history[0].scores.at(-1)).toBeLessThan(1);
  });
});

test.each([
  [{ derivatives: () => 1 }, "to return [grad, hess]"],
  [{ gradients: () => [1, 1] }, "not return them"],
])("a wrong return value is named %#", (definition, message) =>
  expect(run({ objective: defineObjective(definition) })).rejects.toThrow(message),
);

test.each([
  [squaredError, Infinity, "needs finite labels"],
  [aft(), 0.01, "it is an upper bound, and the lower is"],
  [cox, 9, "has 2 labels a row, but survival:cox takes one"],
])("a second label is refused where it cannot be used %#", (objective, z, message) =>
  expect(
    run({ objective, target: ["y", "z"] }, { ...data, z: amount.map(() => z) }),
  ).rejects.toThrow(message),
);
