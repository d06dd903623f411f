import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import { loadModel, predictMatrix, readModel, readTable, saveModel, train } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "gbt-checkpoint-"));
afterAll(() => rmSync(folder, { recursive: true }));
const checkpoint = join(folder, "run.json");

const { features, amount } = table(300);
const data = { ...features, y: amount };
const valid = { ...table(100, 1).features, y: table(100, 1).amount };
const usual = {
  target: "y",
  rounds: 14,
  maxDepth: 3,
  subsample: 0.6,
  colsampleBynode: 0.7,
  onWarning() {},
};
const run = (options, rows = data) => train(rows, { ...usual, ...options });

async function abortAfter(round, options, rows = data) {
  const control = new AbortController();
  const onRound = (report) => report.round === round && control.abort();
  await expect(
    run({ ...options, checkpoint, signal: control.signal, onRound }, rows),
  ).rejects.toThrow("aborted");
}

test.each([[{}], [{ treeMethod: "approx" }]])(
  "resumed twice, %j gives the bytes of one run",
  async (options, rows = data) => {
    const whole = saveModel(await run(options, rows));
    await abortAfter(2, options, rows);
    expect((await readModel(checkpoint)).rounds).toBe(2);
    await abortAfter(4, { ...options, resume: true, checkpointEvery: 0 }, rows);
    const rounds = [];
    const again = {
      ...options,
      checkpoint,
      resume: true,
      threads: 2,
      onRound: ({ round }) => rounds.push(round),
    };
    expect(saveModel(await run(again, rows))).toBe(whole);
    expect(rounds[0]).toBe(5);
    // Once it is complete, there is nothing left to train.
    expect([saveModel(await run(again, rows)), new Set(rounds).size]).toEqual([
      whole,
      rounds.length,
    ]);
  },
);

test("resuming with other options is refused, and the file stays", async () => {
  await abortAfter(3, {});
  const before = readFileSync(checkpoint, "utf8");
  await expect(run({ maxDepth: 4, checkpoint, resume: true })).rejects.toThrow("maxDepth was 3");
  expect(readFileSync(checkpoint, "utf8")).toBe(before);
});

test("another file is neither resumed from nor overwritten", async () => {
  const path = join(folder, "model.json");
  writeFileSync(path, saveModel(await run({ rounds: 1 })));
  await expect(run({ checkpoint: path, resume: true })).rejects.toThrow(
    "a model, not a checkpoint",
  );
  await expect(run({ checkpoint: path })).rejects.toThrow("would be overwritten");
  await expect(run({ resume: true })).rejects.toThrow("resume needs a file");
});

test("the frozen checkpoint of version 1 resumes after its fifth round, also if stopped again", async () => {
  const frozen = new URL("fixtures/checkpoint-1.json", import.meta.url);
  copyFileSync(frozen, checkpoint);
  const rounds = [];
  const resume = (last) =>
    run({
      valid,
      checkpoint,
      resume: true,
      onRound: ({ round }) => rounds.push(round) && round === last && "stop",
    });
  await resume(8);
  const [resumed, whole] = [await resume(), await run({ valid })];
  expect(rounds).toEqual([6, 7, 8, 9, 10, 11, 12, 13, 14]);
  expect([resumed.trees, resumed.history]).toEqual([whole.trees, whole.history]);
  const { schema, rules } = await readModel(frozen);
  expect([resumed.schema, resumed.rules]).toEqual([schema, rules]);
});

// Each is a run of the first release that was stopped half way, with the margins of its whole model.
const stopped = JSON.parse(
  readFileSync(new URL("fixtures/checkpoints-1.json", import.meta.url), "utf8"),
);
test.each(stopped.map((one) => [one.name, one]))(
  "a checkpoint of version 1 with %s ends as it would have",
  async (_, one) => {
    writeFileSync(checkpoint, one.checkpoint);
    const rounds = [];
    const table = await readTable(new File([one.file], "t.csv"));
    const initModel = one.initModel && loadModel(one.initModel);
    const options = { ...one.options, checkpoint, resume: true, onWarning() {} };
    if (initModel) await expect(train(table, options)).rejects.toThrow("another initModel");
    const model = await train(table, {
      ...options,
      initModel,
      onRound: ({ round }) => rounds.push(round),
    });
    expect(rounds).toEqual(initModel ? [5, 6] : [3, 4]);
    expect([...(await predictMatrix(model, table))]).toEqual(one.margins);
  },
);
