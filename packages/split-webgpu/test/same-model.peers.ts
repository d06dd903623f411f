// Training on the GPU gives the CPU's model file, whatever the objective and the settings.
import { mlogloss } from "@gbt/metrics";
import { absoluteError, logistic, rankNdcg, softmax, squaredError } from "@gbt/objectives";
import { describe, expect, test } from "vitest";
import { largestBuffer, watchedAdapter } from "../../../testing/gpu-adapters.js";
import { modelFile, table, train } from "./training.js";

const ROWS = 12_000;
const { features, amount, weights } = table(ROWS);
const classes = (count) => amount.map((y) => `class ${Math.floor(3 * y) % count}`);
const grades = amount.map((y) => Math.min(4, Math.floor(y)));
const queries = amount.map((_, row) => Math.floor(row / 25));

const USUAL = { objective: squaredError, rounds: 4, maxDepth: 5, seed: 11 };
const SAMPLED = { subsample: 0.7, colsampleBytree: 0.8, colsampleBynode: 0.8 };
const CONSTRAINED = {
  monotoneConstraints: { x: 1, noise: -1 },
  interactionConstraints: [
    ["x", "gappy", "shop"],
    ["x", "colour", "noise"],
  ],
};
const HARD = { ...SAMPLED, ...CONSTRAINED };
/** Beside the heavy rows' derivatives, 32 bits would leave nothing of the others'. */
const heavy = weights.map((weight, row) => (row % 4000 === 7 ? 1e10 : weight));

// Every table has missing values, a feature of three categories and one of 400.
const TASKS = [
  ["regression", { y: amount }, HARD],
  [
    "binary",
    { y: amount.map((y) => y > 3), weights },
    { objective: logistic, ...HARD, weight: "weights" },
  ],
  ["multiclass", { y: classes(3) }, { objective: softmax(3), ...HARD, rounds: 2 }],
  ["ranking", { y: grades, queries }, { ...HARD, objective: rankNdcg(), group: "queries" }],
  ["weights 10¹⁰ apart", { y: amount, heavy }, { weight: "heavy" }],
  ["more bins than a workgroup holds", { y: amount }, { maxBin: 3000, maxDepth: 4, rounds: 2 }],
];
const OTHERS = [
  ["leaf-wise", { y: amount }, { growPolicy: "lossguide", maxLeaves: 25, maxDepth: 6, rounds: 2 }],
  ["a limit on leaves", { y: amount }, { maxLeaves: 11 }],
  ["DART", { y: amount }, { rateDrop: 0.5, oneDrop: true }],
  ["a forest", { y: amount }, { ...SAMPLED, numParallelTree: 3, rounds: 2 }],
  [
    "classic GBDT",
    { y: classes(3) },
    { objective: softmax(3), boosting: "gradient", subsample: 0.8, rounds: 2 },
  ],
  ["hundreds of nodes a level", { y: amount }, { maxDepth: 11, lambda: 0, rounds: 1 }],
  ["few histograms kept", { y: amount }, { histogramMemory: 0.001, rounds: 2 }],
  ["twelve classes", { y: classes(12) }, { objective: softmax(12), maxDepth: 2, rounds: 2 }],
  ["several targets", { y: amount, grades }, { target: ["y", "grades"], rounds: 2 }],
  ["absolute error", { y: amount }, { objective: absoluteError, rounds: 2 }],
  [
    "a sketch",
    { y: classes(12) },
    { objective: softmax(12), multiStrategy: "multi_output_tree", sketchSize: 1, rounds: 2 },
  ],
  ["sampling by gradient", { y: amount }, { samplingMethod: "gradient_based", subsample: 0.3 }],
  ["random thresholds", { y: amount }, { ...SAMPLED, extraTrees: true, featureWeights: { x: 3 } }],
  [
    "counted rows",
    { y: amount.map((y) => y > 3) },
    { objective: logistic, minDataInLeaf: 300, catSmooth: 25, rounds: 2 },
  ],
  ["tiny labels", { y: amount.map((y) => y * 1e-39) }, { rounds: 2 }],
  [
    "a weight on positives",
    { y: amount.map((y) => y > 3) },
    { objective: logistic, scalePosWeight: 2.7, rounds: 2 },
  ],
  [
    "scores on the training rows",
    { y: classes(3) },
    { objective: softmax(3), metrics: [mlogloss], rounds: 2 },
  ],
  [
    "more trees than grow at once",
    { y: classes(12) },
    { objective: softmax(12), ...SAMPLED, numParallelTree: 3, maxDepth: 1, rounds: 2 },
  ],
  [
    "DART with classes",
    { y: classes(3) },
    { objective: softmax(3), ...SAMPLED, rateDrop: 0.5, oneDrop: true, rounds: 2 },
  ],
  ["no split at all", { y: amount }, { gamma: 1e9 }],
];

async function expectSameFile(columns, options) {
  const run = (device) => modelFile(device, { ...features, ...columns }, { ...USUAL, ...options });
  expect(await run("gpu")).toBe(await run("cpu"));
}

test.each([...TASKS, ...OTHERS])("%s: the CPU's file, byte for byte", async (_, ...given) => {
  const seen = await watchedAdapter();
  await expectSameFile(...given);
  expect([seen.submissions > 0, seen.alive.size]).toEqual([true, 0]);
});

describe("with buffers too small for the rows, or for a level's histograms", () => {
  const limit = 50_000;
  test.each(TASKS)("%s: the CPU's file, byte for byte", async (_, ...given) => {
    const seen = await watchedAdapter({ limits: { maxStorageBufferBindingSize: limit } });
    await expectSameFile(...given);
    expect(largestBuffer(seen)).toBeGreaterThan(0.99 * limit);
    expect(largestBuffer(seen)).toBeLessThanOrEqual(limit);
  });
});

test.each([
  ["softmax", { y: classes(3), weights }, { objective: softmax(3), weight: "weights" }],
  ["absolute error", { y: amount }, { objective: absoluteError }],
])("%s: rows in several buffers, and histograms that stay there", async (_, columns, options) => {
  const limit = 90_000;
  const seen = await watchedAdapter({ limits: { maxStorageBufferBindingSize: limit } });
  await expectSameFile(columns, { ...SAMPLED, ...options, rounds: 2, maxBin: 32 });
  expect(largestBuffer(seen)).toBeLessThanOrEqual(limit);
  // A tree has 31 nodes to search, each with a histogram of 8 kB. The CPU's margins need each row's leaf.
  const perRound = options.objective === absoluteError ? 31 * 400 + 4 * ROWS : 3 * 31 * 400;
  expect(seen.bytesRead).toBeLessThan(2 * perRound);
});

test("a search on several outputs at once is refused by name", () =>
  expect(
    train(
      "gpu",
      { ...features, y: classes(3) },
      { objective: softmax(3), multiStrategy: "multi_output_tree" },
    ),
  ).rejects.toThrow("webgpu does not support multiStrategy"));
