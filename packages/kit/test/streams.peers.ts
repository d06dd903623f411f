// Training on a stream must give the model of the same rows in memory, however they are shared out.
import { mkdtempSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { localCollectives } from "@gbt/split-core";
import { afterAll, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { DMatrix, fit as fitTo, readTable, saveModel, streamFiles, train } from "../src/index.js";

const quiet = { onWarning() {} };
const folder = mkdtempSync(join(tmpdir(), "gbt-streams-"));
afterAll(() => rmSync(folder, { recursive: true }));
function saved(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}
const csvOf = (rows, names = Object.keys(rows[0])) =>
  [names, ...rows.map((row) => names.map((name) => `"${row[name] ?? ""}"`))].join("\n");

/** The model's text, or the message that refuses the data. */
const outcome = async (read, options) =>
  Promise.resolve()
    .then(read)
    .then((data) => train(data, { rounds: 3, threads: 1, ...quiet, ...options }))
    .then(saveModel, (error) => (error.code ? error.message : Promise.reject(error)));

/** What every one of so many processes ends with. */
async function shared(ranks, dataOf, options) {
  const all = await Promise.all(
    localCollectives(ranks).map((collective) =>
      outcome(() => dataOf(collective.rank), { ...options, collective }),
    ),
  );
  expect(new Set(all).size).toBe(1);
  return all[0];
}

async function expectSameFile(path, options) {
  const expected = await outcome(() => readTable(path, quiet), options);
  for (const ranks of [1, 5])
    expect(await shared(ranks, () => streamFiles(path, quiet), options)).toBe(expected);
  return expected;
}

const { features, amount, weights } = table(900);
const rows = rowsOf({ ...features, w: weights, y: amount });

test("weights and sampling do not depend on how the rows are shared", async () => {
  const path = saved("whole.csv", csvOf(rows));
  expect(await expectSameFile(path, { target: "y", weight: "w", subsample: 0.6 })).toContain(
    "trees",
  );
});

test("numeric classes are agreed, though no process has them all", async () => {
  const labelled = rows.map((row, at) => ({
    ...row,
    y: [0.1, 16_777_216, 16_777_217][Math.floor(at / 300)],
  }));
  const path = saved("classes.csv", csvOf(labelled));
  const text = await expectSameFile(path, { target: "y", objective: "multi:softprob" });
  expect(text).toContain("[0.1,16777216,16777217]");
});

test.each([1, 7, 400])("ranking groups of %i rows stay whole", async (size) => {
  const ranked = rows.map(({ w, ...row }, at) => ({
    ...row,
    q: `q${Math.floor(at / size)}`,
    y: Math.floor(row.y),
  }));
  const path = saved("ranked.csv", csvOf(ranked));
  const options = { target: "y", group: "q", objective: "rank:ndcg", lambdarankPairMethod: "mean" };
  expect(await expectSameFile(path, options)).toContain("trees");
});

test.each([
  [6, "missing"],
  [6, "zero"],
  [400, "missing"],
  [400, "zero"],
])("LibSVM of %i features, absent %s", async (width, absent) => {
  const lines = amount.map(
    (y, at) =>
      `${Math.floor(y)} qid:${at >> 4} 1:${features.x[at]} ${2 + (at % width)}:${features.noise[at]}`,
  );
  const path = saved("sparse.svm", lines.join("\n"));
  const options = {
    objective: "rank:pairwise",
    absent,
    checkpoint: join(folder, "sparse.checkpoint"),
  };
  const expected = await expectSameFile(path, options);
  expect(await outcome(() => readTable(path), { ...options, resume: true })).toBe(expected);
});

test("validation streams, early stopping, DART and training on", async () => {
  const [path, valid] = [
    saved("t.csv", csvOf(rows.slice(0, 600))),
    saved("v.csv", csvOf(rows.slice(600))),
  ];
  const initModel = await train(rows.slice(0, 200), {
    target: "y",
    weight: "w",
    rounds: 2,
    ...quiet,
  });
  for (const more of [{ rateDrop: 0.5 }, { initModel }]) {
    const options = {
      target: "y",
      weight: "w",
      rounds: 30,
      eta: 1,
      earlyStoppingRounds: 2,
      ...more,
    };
    const expected = await outcome(() => readTable(path), {
      ...options,
      valid: await readTable(valid),
    });
    expect(expected).toContain("bestRound");
    expect(
      await shared(3, () => streamFiles(path), { ...options, valid: streamFiles(valid) }),
    ).toBe(expected);
  }
});

test("each process may bring its own table or batches of DMatrix", async () => {
  const edges = [0, 100, 100, 900];
  const own = (rank) => rows.slice(edges[rank], edges[rank + 1]);
  expect(await shared(3, own, { target: "y" })).toBe(await outcome(() => rows, { target: "y" }));

  const dense = (part) =>
    DMatrix.dense(
      part.flatMap(({ x, gappy }) => [x, gappy]),
      { rows: part.length, columns: 2, labels: part.map(({ y }) => y) },
    );
  const batches = (rank) => () =>
    [own(rank).slice(0, 50), own(rank).slice(50)].filter(({ length }) => length).map(dense);
  expect(await shared(3, batches, {})).toBe(await outcome(() => dense(rows), {}));
});

test("a label that only the objective refuses is found on its line, and stops every process", async () => {
  const path = saved(
    "negative.csv",
    csvOf(rows.map((row, at) => ({ ...row, y: at === 800 ? -1 : row.y }))),
  );
  expect(await expectSameFile(path, { target: "y", objective: "count:poisson" })).toContain(
    "line 802",
  );
});

test.each([
  [2, { treeMethod: "exact" }, "exact does not support training in several processes"],
  [1, { treeMethod: "approx", maxMemory: "9GB" }, "approx does not support maxMemory"],
  [1, { maxMemory: 400 }, 'at least 1MB, such as "400MB"'],
  [1, { maxMemory: "20MB" }, /maxMemory is 20 MB, but .* needs at least \d+ MB/],
  [1, { tempDir: "/no/such/folder" }, "Cannot keep temporary data in /no/such/folder"],
])("refuses %#", async (ranks, options, message) => {
  expect(await shared(ranks, () => () => [rows], { target: "y", ...options })).toMatch(message);
});

test("processes with different settings, and fit, are refused", async () => {
  const runs = localCollectives(2).map((collective) =>
    outcome(() => rows, { target: "y", collective, seed: collective.rank }),
  );
  expect(await Promise.all(runs)).toEqual(
    Array(2).fill("Ranks 0 and 1 have different parameters. Give every process the same."),
  );
  await expect(fitTo(streamFiles("any.csv"), { target: "y" })).rejects.toThrow(
    "Only train takes a stream",
  );
});

test("temporary files are gone, after a failure too", async () => {
  const tempDir = mkdtempSync(join(folder, "temp-"));
  const open = () =>
    process.platform !== "linux"
      ? undefined
      : readdirSync("/proc/self/fd").filter((fd) => {
          try {
            return readlinkSync(`/proc/self/fd/${fd}`).startsWith(tempDir);
          } catch {
            return false;
          }
        }).length;
  let during = 0;
  function onRound() {
    during = open();
    throw new Error("stop");
  }
  await expect(train(() => [rows], { target: "y", tempDir, onRound, ...quiet })).rejects.toThrow(
    "stop",
  );
  expect(during).not.toBe(0);
  expect([open() ?? 0, readdirSync(tempDir)]).toEqual([0, []]);
});
