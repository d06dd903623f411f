// The device gpu, through kit. The package split-webgpu tests the training itself.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { offer, watchedAdapter } from "../../../testing/gpu-adapters.js";
import { table } from "../../../testing/tables.js";
import { crossValidate, DMatrix, fit as fitModel, saveModel, train, tune } from "../src/index.js";

const USUAL = { target: "y", rounds: 4, maxDepth: 5, seed: 11, onWarning() {} };
const SAMPLED = { subsample: 0.7, colsampleBytree: 0.8, colsampleBynode: 0.8 };
const small = { ...table(300).features, y: table(300).amount };

test("hist's options reach the GPU, which gives the CPU's file and is left empty", async () => {
  const seen = await watchedAdapter();
  const options = { ...USUAL, maxBin: 9, maxCatThreshold: 3 };
  const run = (device) => train(small, { ...options, device }).then(saveModel);
  expect(await run("gpu")).toBe(await run("cpu"));
  expect([seen.submissions > 0, seen.alive.size]).toEqual([true, 0]);
});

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
