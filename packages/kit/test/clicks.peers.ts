import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ndcg } from "@gbt/metrics";
import { localCollectives } from "@gbt/split-core";
import { afterAll, expect, test } from "vitest";
import {
  evaluate,
  fit as fitTo,
  loadModel,
  predictMatrix,
  readTable,
  saveModel,
  topReasons,
  train,
} from "../src/index.js";
import { clickLog, FEATURES } from "./clicks.mjs";
import { runPython } from "./xgboost/live.mjs";

const folder = mkdtempSync(join(tmpdir(), "gbt-clicks-"));
afterAll(() => rmSync(folder, { recursive: true }));

const judged = clickLog({ queries: 400, shown: 20, seed: 99 });
const onGrades = (scores) =>
  ndcg({ k: 10 }).evaluate({
    predictions: Float32Array.from(scores),
    labels: Float32Array.from(judged, ({ grade }) => grade),
    groups: Uint32Array.from({ length: 401 }, (_, query) => 20 * query),
  });
const scoreOf = async (model) => onGrades(await predictMatrix(model, judged));
const columns = { target: "click", group: "query", ignore: "grade", threads: 1, onWarning() {} };
const plain = { ...columns, objective: "rank:ndcg", ignore: ["grade", "position"] };
const corrected = { ...columns, objective: "rank:ndcg", position: "position" };

test("on the true grades, the corrected ranker beats the uncorrected one and XGBoost's", async () => {
  const cases = ["misled", "fixed"].flatMap((logger) => [
    { rows: clickLog({ logger, queries: 1500 }), settings: { eta: 0.1, max_depth: 4 } },
    { rows: clickLog({ logger, queries: 600, shown: 20 }), settings: {} },
  ]);
  const matrixOf = (rows) => rows.map((row) => FEATURES.map((name) => row[name]));
  const theirs = runPython(
    new URL("xgboost/clicks.py", import.meta.url),
    cases.map(({ rows, settings }) => ({
      rows: matrixOf(rows),
      clicks: rows.map(({ click }) => click),
      queries: rows.map(({ query }) => query),
      scored: matrixOf(judged),
      settings,
      rounds: 60,
    })),
  );
  for (const [at, { rows, settings }] of cases.entries()) {
    const ours = (options) => train(rows, { ...options, ...settings, rounds: 60 }).then(scoreOf);
    const score = await ours(corrected);
    expect(score).toBeGreaterThan(await ours(plain));
    expect(score).toBeGreaterThanOrEqual(onGrades(theirs[at]));
  }
});

test.each([0, 1])("a bias of position to the power −%d is recovered", async (decay) => {
  const model = await train(clickLog({ queries: 4000, shown: 6, decay }), {
    ...corrected,
    rounds: 1,
  });
  expect(model.schema.features.map(({ name }) => name)).toEqual(FEATURES);
  const errors = model.objective.parameters.positionBias.map((own, at) =>
    Math.abs(own * (at + 1) ** decay - 1),
  );
  expect(errors).toHaveLength(6);
  expect(Math.max(...errors)).toBeLessThan(0.2);
});

test("fit takes the positions too", async () => {
  const rows = clickLog({ queries: 800 });
  const ours = (options) => fitTo(rows, { ...options, objective: undefined }).then(scoreOf);
  expect(await ours(corrected)).toBeGreaterThan((await ours(plain)) + 0.03);
});

const log = clickLog({ queries: 150 }).map((row, at) => ({ ...row, w: 1 + (at % 3) }));
const few = { ...corrected, weight: "w", rounds: 6, maxDepth: 3 };

test("the bytes are the same on threads, from a stream, in processes and after a resume", async () => {
  const parts = [log.slice(0, 400), [], log.slice(400)];
  const checkpoint = join(folder, "run.checkpoint");
  const stop = new AbortController();
  const onRound = ({ round }) => void (round === 3 && stop.abort());
  await expect(train(log, { ...few, checkpoint, onRound, signal: stop.signal })).rejects.toThrow();
  const moved = log.with(0, { ...log[0], position: 2 });
  await expect(train(moved, { ...few, checkpoint, resume: true })).rejects.toThrow("checkpoint");
  const models = [
    await train(log, { ...few, checkpoint, resume: true }),
    await train(log, { ...few, threads: 3 }),
    await train(() => parts, few),
    ...(await Promise.all(
      localCollectives(3).map((collective) =>
        train(parts[collective.rank], { ...few, collective }),
      ),
    )),
  ];
  expect(models.map(saveModel)).toEqual(Array(6).fill(saveModel(await train(log, few))));
});

test("a model that is trained on keeps its column of positions, unless told otherwise", async () => {
  const initModel = loadModel(saveModel(await train(log, few)));
  const parametersOf = async (rows, more) =>
    (await train(rows, { initModel, rounds: 1, ...more })).objective.parameters;
  expect(await parametersOf(log)).toEqual(initModel.objective.parameters);
  const unplaced = log.map(({ position, ...others }) => others);
  await expect(parametersOf(unplaced)).rejects.toThrow('no column "position"');
  expect(await parametersOf(unplaced, { lambdarankUnbiased: false })).not.toHaveProperty(
    "positionBias",
  );
});

test.each([
  [false, true],
  ["False", "True"],
])("clicks may be %s and %s, and positions imply a ranking", async (...words) => {
  const rows = log.map((row) => ({ ...row, click: words[row.click] }));
  const model = await train(rows, { ...few, objective: undefined, valid: rows });
  expect(saveModel(model)).toBe(saveModel(await train(log, { ...few, valid: log })));
  expect(await evaluate(model, rows)).toEqual(await evaluate(model, log));
  await expect(fitTo(rows, { target: "click", position: "position" })).rejects.toThrow(
    "no ranking groups",
  );
});

test("the position cannot be a feature too", async () => {
  const initModel = await train(log, { ...few, position: undefined });
  for (const more of [{ numeric: "position" }, { initModel }])
    await expect(train(log, { ...few, ...more })).rejects.toThrow(
      "both the position and a feature",
    );
});

test("gains and a cut-off are the same as other labels", async () => {
  const options = { ...plain, target: "grade", ignore: ["click", "position", "w"], rounds: 3 };
  const relabelled = (change) => log.map((row) => ({ ...row, grade: change(row.grade) }));
  const labelGain = [0, 1, 1, 5, 40];
  const listed = await train(log, { ...options, labelGain });
  const linear = await train(
    relabelled((grade) => labelGain[grade]),
    { ...options, ndcgExpGain: false },
  );
  expect(listed.trees).toEqual(linear.trees);
  expect(await evaluate(listed, log)).toEqual(
    await evaluate(
      linear,
      relabelled((grade) => labelGain[grade]),
    ),
  );

  const metrics = ["map@5", "pre@3", "mrr", "recall@3"];
  const binary = { ...options, objective: "rank:map", metrics };
  const cut = await train(log, { ...binary, relevanceCutoff: 2 });
  const { trees, history } = await train(
    relabelled((grade) => +(grade >= 2)),
    binary,
  );
  expect([cut.trees, cut.history]).toEqual([trees, history]);
  await expect(train(log, binary)).rejects.toThrow("unless relevanceCutoff is given");
  await expect(train(log, { ...options, labelGain: [0, 1] })).rejects.toThrow(
    "unless labelGain lists more",
  );
});

const sparseRows = log.map((row) =>
  Object.fromEntries(
    FEATURES.flatMap((name, at) => (Math.abs(row[name]) > 0.5 ? [[at + 1, row[name]]] : [])),
  ),
);
const lineOf = (row, at) =>
  `${log[at].click} qid:${log[at].query} ${Object.entries(row)
    .map((pair) => pair.join(":"))
    .join(" ")}`;
const path = join(folder, "log.svm");
writeFileSync(path, sparseRows.map(lineOf).join("\n"));

test("the order of a LibSVM file's lines can stand for the positions", async () => {
  const options = { objective: "rank:ndcg", rounds: 3 };
  const table = await readTable(path);
  const model = await train(table, { ...options, lambdarank_unbiased: true });
  const rows = sparseRows.map((row, at) => ({
    ...row,
    click: log[at].click,
    query: log[at].query,
    at: log[at].position,
  }));
  const named = await train(rows, {
    ...options,
    target: "click",
    group: "query",
    features: ["1", "2", "3", "4", "5", "6"],
    position: "at",
  });
  expect(model.objective.parameters.positionBias).toEqual(named.objective.parameters.positionBias);
  await expect(train(table, { ...options, position: "at" })).rejects.toThrow(
    "give lambdarankUnbiased",
  );
});

test.each(["missing", "zero"])(
  "a sparse row object scores as its line does, where absent is %s",
  async (absent) => {
    const table = await readTable(path);
    const model = loadModel(
      saveModel(await train(table, { objective: "rank:ndcg", rounds: 5, absent })),
    );
    const expected = [...(await predictMatrix(model, table))];
    const named = sparseRows.map((row) => ({
      docid: "a",
      f9: 1,
      ...Object.fromEntries(Object.entries(row).map(([index, value]) => [`f${index}`, value])),
    }));
    for (const rows of [sparseRows, named]) {
      expect(rows.map((row) => model.predict(row))).toEqual(expected);
      expect([...(await predictMatrix(model, rows))]).toEqual(expected);
    }
    const whole = FEATURES.map((_, at) => sparseRows[0][at + 1] ?? (absent === "zero" ? 0 : null));
    expect(topReasons(model, sparseRows[0])).toEqual(topReasons(model, whole));
    for (const row of [{ price: 1 }, new Map([[1, 1]])])
      expect(() => model.predict(row)).toThrow('no "f1"');
  },
);
