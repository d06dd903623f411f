// The methods that come from LightGBM: rows in a leaf, smoothed categories and random thresholds.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { random, randomKey } from "@gbt/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawn, table } from "../../../testing/tables.js";
import { checkOptions, predictMatrix, train } from "../src/index.js";
import { leafRulesCase, RECORDED_LIGHTGBM_SEEDS } from "./lightgbm/cases.mjs";
import { expectLightGBMs } from "./lightgbm/compare.js";

const quiet = { onWarning() {} };
const FINDERS = [{ treeMethod: "approx" }, { treeMethod: "approx", proposal: "local" }];

test("grows the trees that LightGBM was recorded to grow", async () => {
  const file = new URL("fixtures/lightgbm-4.7.0.json.gz", import.meta.url);
  const cases = Array.from({ length: RECORDED_LIGHTGBM_SEEDS }, (_, seed) => leafRulesCase(seed));
  await expectLightGBMs(cases, JSON.parse(gunzipSync(readFileSync(file))));
});

/** The rows in each leaf of each tree. */
async function leafSizes(model, rows) {
  const leaves = await predictMatrix(model, rows, { output: "leaf", ...quiet });
  const sizes = model.trees.map(({ left }) => left.map(() => 0));
  for (const [at, leaf] of leaves.entries()) sizes[at % sizes.length][leaf]++;
  return sizes.flatMap((own, tree) => own.filter((_, node) => model.trees[tree].left[node] < 0));
}

test("no leaf has fewer rows than minDataInLeaf, whatever they weigh, and some have just so many", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.integer({ min: 2, max: 20 }),
      fc.constantFrom(...FINDERS),
      fc.constantFrom(2, 4),
      async (seed, minDataInLeaf, way, count) => {
        const { features, amount } = table(900, seed);
        const y = amount.map((own, row) => `c${Math.floor(own + (row % 5) / 4) % count}`);
        const w = amount.map((_, row) => 10 ** ((row % 7) - 3));
        const options = {
          target: "y",
          weight: "w",
          rounds: 6,
          maxDepth: 8,
          minChildWeight: 0,
          eta: 1,
        };
        const model = await train(
          { ...features, y, w },
          { ...options, ...way, minDataInLeaf, ...quiet },
        );
        expect(Math.min(...(await leafSizes(model, features)))).toBe(minDataInLeaf);
      },
    ),
    { numRuns: 8 },
  ));

test.each(FINDERS)(
  "with %j, a random threshold follows the value that the node's draw gives",
  async (finder) => {
    const values = [1, 2, 4, 8, 16, 32, 64];
    const rows = drawn(700, (_, row) => ({ x: values[row % 7], y: row % 7 }));
    const options = {
      target: "y",
      rounds: 25,
      eta: 0.001,
      maxDepth: 2,
      lambda: 0,
      extraTrees: true,
      seed: 4,
    };
    const { trees } = await train(rows, { ...options, ...finder });
    for (const { round, left, threshold } of trees) {
      const check = (node, own) => {
        if (own.length === 1 || node > 2) return expect(left[node]).toBe(-1);
        const draw = random(randomKey(4, "thresholds", round, 0, node), 0);
        const below = own.slice(0, 1 + Math.floor(draw * (own.length - 1)));
        expect(own.filter((value) => value < threshold[node])).toEqual(below);
        if (node > 0) return;
        check(left[node], below);
        check(left[node] + 1, own.slice(below.length));
      };
      check(0, values);
    }
  },
);

test("LightGBM's names are accepted", () => {
  const given = {
    min_child_samples: 5,
    feature_fraction: 0.5,
    bagging_fraction: 0.7,
    lambda_l1: 2,
    num_leaves: 31,
  };
  expect(checkOptions(given)).toEqual({
    minDataInLeaf: 5,
    colsampleBytree: 0.5,
    subsample: 0.7,
    alpha: 2,
    maxLeaves: 31,
    maxDepth: 0,
    growPolicy: "lossguide",
  });
  expect(checkOptions({ num_leaves: 31, max_depth: 4 }).maxDepth).toBe(4);
  expect(() => checkOptions({ numLeaves: 4, maxLeaves: 8 })).toThrow("are the same limit");
});
