// Rows in a leaf, random thresholds and weighted features.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { squaredError } from "@gbt/objectives";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { drawn, table } from "../../../testing/tables.js";
import { boost } from "../src/index.js";
import { predictions, train } from "./training.js";

const quiet = { onWarning() {} };
const FINDERS = [{ splitFinder: hist() }, { splitFinder: exact() }];
const shapeOf = ({ trees }) =>
  trees.map(({ feature, threshold, categories }) => [feature, threshold, categories]);

/** The rows in each leaf of each tree. */
function leafSizes(model, rows) {
  const leaves = predictions(model, rows, { output: "leaf" });
  const sizes = model.trees.map(({ left }) => left.map(() => 0));
  for (const [at, leaf] of leaves.entries()) sizes[at % sizes.length][leaf]++;
  return sizes.flatMap((own, tree) => own.filter((_, node) => model.trees[tree].left[node] < 0));
}

test("no leaf has fewer rows than minDataInLeaf, whatever they weigh, and some have just so many", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.integer({ min: 2, max: 20 }),
      fc.constantFrom(...FINDERS, { multiStrategy: "multi_output_tree" }, { boosting: "gradient" }),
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
        expect(Math.min(...leafSizes(model, features))).toBe(minDataInLeaf);
      },
    ),
    { numRuns: 17 },
  ));

test("where every row's hessian is 1 it is minChildWeight, also when counts outgrow their bits", async () => {
  const { features, amount } = table(20_000);
  const run = (limit) =>
    train(
      { ...features, y: amount },
      { target: "y", rounds: 3, maxDepth: 9, subsample: 0.8, ...limit },
    );
  for (const rows of [3, 150])
    expect(shapeOf(await run({ minDataInLeaf: rows }))).toEqual(
      shapeOf(await run({ minChildWeight: rows })),
    );
});

test("a limit that leaves no split is remarked on", async () => {
  const onWarning = vi.fn();
  const { features, amount } = table(30);
  const { trees } = await train(
    { x: features.x, y: amount },
    { target: "y", rounds: 1, minDataInLeaf: 2 ** 50, onWarning },
  );
  expect([trees[0].left, onWarning.mock.calls[0][0]]).toEqual([
    [-1],
    expect.stringContaining("only 30 rows"),
  ]);
});

test.each(FINDERS)(
  "under finder %#, a random threshold follows the value that the node's draw gives",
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

test("random thresholds still learn numbers, gaps and categories", async () => {
  const { features, amount } = table(2000);
  const held = table(2000, 1);
  const options = {
    target: "y",
    valid: { ...held.features, y: held.amount },
    rounds: 150,
    ...quiet,
  };
  const errorOf = async (more) =>
    (await train({ ...features, y: amount }, { ...options, ...more })).history[0].scores.at(-1);
  // The labels' noise is 0.072, and the least of the three effects has a deviation of 0.47.
  expect(await errorOf({ extra_trees: true, ignore: ["shop"] })).toBeLessThan(0.12);
});

const small = { ...table(60).features, y: table(60).amount };

test.each([
  [{ samplingMethod: "gradient_based" }, "Set subsample below 1"],
  [
    { samplingMethod: "gradient_based", subsample: 0.5, boosting: "gradient" },
    "needs the hessians",
  ],
  [{ featureWeights: { x: 2 } }, "no use unless features are sampled"],
  [{ featureWeights: { x: -1 }, colsampleBynode: 0.5 }, 'gives -1 for "x"'],
  [{ featureWeights: "x=much", colsampleBynode: 0.5 }, 'gives "much" for "x"'],
  [{ featureWeights: { xx: 1 }, colsampleBynode: 0.5 }, 'lists "xx"'],
  [{ featureWeights: [1, 2], colsampleBynode: 0.5 }, "2 entries, but there are 5 features"],
  [{ featureWeights: [0, 0, 0, 0, 0], colsampleBynode: 0.5 }, "are all 0"],
])("%j is refused", (options, message) =>
  expect(train(small, { target: "y", ...options })).rejects.toThrow(message),
);

test("a model records feature weights by position, and hands them on", async () => {
  const options = { target: "y", colsampleBytree: 0.4, featureWeights: "x=2.5,noise=0", ...quiet };
  const initModel = await train(small, { ...options, rounds: 2 });
  expect(initModel.parameters.featureWeights).toEqual([2.5, 1, 1, 1, 0]);
  expect((await train(small, { initModel, rounds: 3, ...quiet })).trees).toEqual(
    (await train(small, { ...options, rounds: 5 })).trees,
  );
});

test.each([
  { extraTrees: true },
  { minDataInLeaf: 2 },
  { catSmooth: 1 },
  { catL2: 1 },
  { minDataPerGroup: 2 },
])("a finder that does not declare %j refuses it by name", (option) => {
  const splitFinder = { ...hist(), name: "mine", supports: { categorical: true } };
  const data = DMatrix.fromTable(small, { target: "y" });
  return expect(boost(data, { objective: squaredError, splitFinder, ...option })).rejects.toThrow(
    `mine does not support ${Object.keys(option)[0]}`,
  );
});
