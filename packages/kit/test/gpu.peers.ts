import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { largestBuffer, offer, watchedAdapter } from "../../split-webgpu/test/adapters.js";
import { crossValidate, DMatrix, fit as fitModel, saveModel, train, tune } from "../src/index.js";
import { table } from "./tables.js";

const ROWS = 12_000;
const { features, amount, weights } = table(ROWS);
const classes = (count) => amount.map((y) => `class ${Math.floor(3 * y) % count}`);
const grades = amount.map((y) => Math.min(4, Math.floor(y)));
const queries = amount.map((_, row) => Math.floor(row / 25));

const USUAL = { target: "y", rounds: 4, maxDepth: 5, seed: 11, onWarning() {} };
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
  ["binary", { y: amount.map((y) => y > 3), weights }, { ...HARD, weight: "weights" }],
  ["multiclass", { y: classes(3) }, { ...HARD, rounds: 2 }],
  ["ranking", { y: grades, queries }, { ...HARD, objective: "rank:ndcg", group: "queries" }],
  ["weights 10¹⁰ apart", { y: amount, heavy }, { weight: "heavy" }],
  ["more bins than a workgroup holds", { y: amount }, { maxBin: 3000, maxDepth: 4, rounds: 2 }],
];
const OTHERS = [
  ["leaf-wise", { y: amount }, { growPolicy: "lossguide", maxLeaves: 25, maxDepth: 6, rounds: 2 }],
  ["a limit on leaves", { y: amount }, { maxLeaves: 11 }],
  ["DART", { y: amount }, { rateDrop: 0.5, oneDrop: true }],
  ["a forest", { y: amount }, { ...SAMPLED, numParallelTree: 3, rounds: 2 }],
  ["classic GBDT", { y: classes(3) }, { boosting: "gradient", subsample: 0.8, rounds: 2 }],
  ["hundreds of nodes a level", { y: amount }, { maxDepth: 11, lambda: 0, rounds: 1 }],
  ["few histograms kept", { y: amount }, { histogramMemory: 0.001, rounds: 2 }],
  ["twelve classes", { y: classes(12) }, { maxDepth: 2, rounds: 2 }],
  ["several targets", { y: amount, grades }, { target: ["y", "grades"], rounds: 2 }],
  ["absolute error", { y: amount }, { objective: "reg:absoluteerror", rounds: 2 }],
  [
    "a sketch",
    { y: classes(12) },
    { multiStrategy: "multi_output_tree", sketchSize: 1, rounds: 2 },
  ],
  ["sampling by gradient", { y: amount }, { samplingMethod: "gradient_based", subsample: 0.3 }],
  ["random thresholds", { y: amount }, { ...SAMPLED, extraTrees: true, featureWeights: { x: 3 } }],
  [
    "counted rows",
    { y: amount.map((y) => y > 3) },
    { minDataInLeaf: 300, catSmooth: 25, rounds: 2 },
  ],
  ["tiny labels", { y: amount.map((y) => y * 1e-39) }, { rounds: 2 }],
  ["a weight on positives", { y: amount.map((y) => y > 3) }, { scalePosWeight: 2.7, rounds: 2 }],
  ["scores on the training rows", { y: classes(3) }, { metrics: "mlogloss", rounds: 2 }],
  [
    "more trees than grow at once",
    { y: classes(12) },
    { ...SAMPLED, numParallelTree: 3, maxDepth: 1, rounds: 2 },
  ],
  ["DART with classes", { y: classes(3) }, { ...SAMPLED, rateDrop: 0.5, oneDrop: true, rounds: 2 }],
  ["no split at all", { y: amount }, { gamma: 1e9 }],
];

async function expectSameFile(columns, options) {
  const run = (device) => train({ ...features, ...columns }, { ...USUAL, ...options, device });
  expect(saveModel(await run("gpu"))).toBe(saveModel(await run("cpu")));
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
  ["softmax", { y: classes(3), weights }, { weight: "weights" }],
  ["absolute error", { y: amount }, { objective: "reg:absoluteerror" }],
])("%s: rows in several buffers, and histograms that stay there", async (_, columns, options) => {
  const limit = 90_000;
  const seen = await watchedAdapter({ limits: { maxStorageBufferBindingSize: limit } });
  await expectSameFile(columns, { ...SAMPLED, ...options, rounds: 2, maxBin: 32 });
  expect(largestBuffer(seen)).toBeLessThanOrEqual(limit);
  // A tree has 31 nodes to search, each with a histogram of 8 kB. The CPU's margins need each row's leaf.
  const perRound = options.objective ? 31 * 400 + 4 * ROWS : 3 * 31 * 400;
  expect(seen.bytesRead).toBeLessThan(2 * perRound);
});

const small = { ...table(300).features, y: table(300).amount };

test.each([
  ["gpu", "cpu"],
  ["cpu", "gpu"],
])("a checkpoint from the %s resumes on the %s", async (first, second) => {
  await watchedAdapter();
  const folder = mkdtempSync(join(tmpdir(), "gbt-gpu-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const checkpoint = join(folder, "run.json");
  const options = { ...USUAL, ...SAMPLED, rounds: 6 };
  const control = new AbortController();
  const onRound = ({ round }) => round === 3 && control.abort();
  await expect(
    train(small, { ...options, device: first, checkpoint, signal: control.signal, onRound }),
  ).rejects.toThrow("aborted");
  expect(readFileSync(checkpoint, "utf8")).not.toContain("gpu");

  const rounds = [];
  const more = { device: second, checkpoint, resume: true };
  const resumed = await train(small, { ...options, ...more, onRound: (r) => rounds.push(r.round) });
  expect([rounds, saveModel(resumed)]).toEqual([[4, 5, 6], saveModel(await train(small, options))]);
});

test("fit, crossValidate and tune give the CPU's results, and warn once of a software adapter", async () => {
  const seen = await watchedAdapter({ info: { device: "make-believe", isFallbackAdapter: true } });
  const options = { target: "y", rounds: 3, maxDepth: 2, folds: 2 };
  const jobs = [
    (more) => fitModel(small, { ...options, ...more }).then(saveModel),
    (more) => crossValidate(small, { ...options, ...more }).then(({ scores }) => scores),
    (more) => tune(small, { ...options, ...more, trials: 2 }).then(({ scores }) => scores),
  ];
  for (const job of jobs) {
    const onWarning = vi.fn();
    const expected = await job({ onWarning() {} });
    expect(expected).toBeDefined();
    expect(await job({ device: "gpu", onWarning })).toEqual(expected);
    const named = onWarning.mock.calls.filter(([text]) => text.includes("(make-believe) is soft"));
    expect([named.length, seen.alive.size]).toEqual([1, 0]);
  }
});

test("what fit chooses for many classes and features gives the CPU's file", async () => {
  await watchedAdapter();
  const [rows, columns] = [2100, 100];
  const values = new Float32Array(rows * columns)
    .map((_, at) => Math.sin(at * at) * 8)
    .map(Math.round);
  const labels = new Float32Array(rows).map((_, row) => (values[row * columns] + 8) % 5);
  const matrix = DMatrix.dense(values, { rows, columns, labels });
  const options = {
    objective: "multi:softprob",
    folds: 2,
    onProgress: () => "stop",
    onWarning() {},
  };
  const expected = await fitModel(matrix, options);
  expect(expected.summary.settings.sketchSize).toBe(1);
  expect(saveModel(await fitModel(matrix, { ...options, device: "gpu" }))).toBe(
    saveModel(expected),
  );
});

test("a search on several outputs at once is refused by name", () =>
  expect(
    train(small, { target: "colour", multiStrategy: "multi_output_tree", device: "gpu" }),
  ).rejects.toThrow("webgpu does not support multiStrategy"));

test("without an adapter, nothing falls back to the CPU", async () => {
  offer({ requestAdapter: async () => null });
  for (const learn of [train, fitModel, crossValidate, tune])
    await expect(learn(small, { target: "y", device: "gpu" })).rejects.toMatchObject({
      code: "DEVICE_FAILURE",
    });
});
