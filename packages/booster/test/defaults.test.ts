// Settings that follow the weights, a starting model, or what a split has met.
import { DMatrix } from "@gbt/dmatrix";
import { absoluteError, logistic } from "@gbt/objectives";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import { describe, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { train } from "./training.js";

const { features, amount, weights } = table(400);
const data = { ...features, y: amount };
const run = (options, rows = data) => train(rows, { rounds: 6, onWarning() {}, ...options });
function worstDifference(a, b) {
  const margin = (model, row) => model.predict(row, { output: "margin" });
  return Math.max(...rowsOf(features).map((row) => Math.abs(margin(a, row) - margin(b, row))));
}

describe("weights", () => {
  const kept = weights.filter(Boolean);
  const mean = kept.reduce((sum, weight) => sum + weight) / kept.length;
  const scaled = (to, y = amount) => ({
    ...features,
    y,
    w: weights.map((weight) => (weight / mean) * to),
  });

  test.each([1 / kept.length, 1e-9, 1e-30])(
    "with a mean of %d, they fit as with a mean of 1",
    async (to) => {
      for (const [options, y] of [
        [{}],
        [{ objective: absoluteError }],
        [{ objective: logistic }, amount.map((y) => y > 3)],
      ]) {
        const [tiny, usual] = await Promise.all(
          [to, 1].map((one) => run({ ...options, weight: "w" }, scaled(one, y))),
        );
        expect(worstDifference(tiny, usual)).toBeLessThan(1e-4);
      }
    },
  );

  test("a penalty that is given is an amount of the weights as given", async () => {
    const tiny = await run({ weight: "w", lambda: 5e-9, gamma: 1e-9 }, scaled(1e-9));
    expect(
      worstDifference(tiny, await run({ weight: "w", lambda: 5, gamma: 1 }, scaled(1))),
    ).toBeLessThan(1e-4);
    expect((await run({ weight: "w", weightUnit: 1 }, scaled(1e-9))).trees[0].left).toEqual([-1]);
  });

  test("more rounds follow the new weights", async () => {
    const initModel = await run({ weight: "w", lambda: 5e-9 }, scaled(1e-9));
    const whole = await run({ weight: "w", lambda: 5, rounds: 12 }, scaled(1));
    expect(worstDifference(await run({ initModel, weight: "w" }, scaled(1)), whole)).toBeLessThan(
      1e-4,
    );
  });
});

test("a starting model's constraints stay on their features, whatever those are called", async () => {
  const rows = { 1: features.x, 0: features.noise, y: amount };
  const reordered = DMatrix.dense(
    rows.y.map((_, row) => [rows[1][row], rows[0][row]]),
    { labels: rows.y, featureNames: ["1", "0"] },
  );
  const initModel = await train(reordered, {
    rounds: 2,
    monotoneConstraints: [-1, 0],
    interactionConstraints: [[0]],
  });
  expect((await train(reordered, { initModel, rounds: 2 })).parameters).toEqual(
    initModel.parameters,
  );
});

test.each([hist(), exact()])(
  "$name sends a missing value to the heavier side only where a split met none",
  async (splitFinder) => {
    const [fixed, heavier] = await Promise.all(
      ["fixed", "heavier"].map((unseenMissing) => run({ splitFinder, unseenMissing })),
    );
    const { values, rows, columns } = DMatrix.fromTable(data, { target: "y" });
    heavier.trees.forEach((tree, index) => {
      const met = new Set();
      for (let row = 0; row < rows; row++) {
        for (let node = 0; tree.left[node] >= 0; ) {
          const value = values[row * columns + tree.feature[node]];
          const set = tree.categories?.find((one) => one.node === node);
          if (Number.isNaN(value)) met.add(node);
          const left = Number.isNaN(value)
            ? tree.missingLeft[node]
            : set
              ? set.codes.includes(value) === (set.side === "left")
              : value < tree.threshold[node];
          node = (left ? tree.left : tree.right)[node];
        }
      }
      const { missingLeft } = fixed.trees[index];
      const expected = tree.left.map((left, node) =>
        left < 0 || met.has(node) ? missingLeft[node] : +(tree.cover[left] > tree.cover[left + 1]),
      );
      expect(tree).toEqual({ ...fixed.trees[index], missingLeft: expected });
    });
  },
);
