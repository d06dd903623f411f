// A stream must give what the same rows give in memory, however they are cut into batches and shared out.
import { mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { readBatches } from "@gbt/io";
import { localCollectives } from "@gbt/split-core";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { DMatrix, fit as fitTo, readTable, saveModel, streamFiles, train } from "../src/index.js";
import { rowsOf, table } from "./tables.js";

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

async function expectSameFiles(whole, paths, options, reading = {}) {
  const expected = await outcome(() => readTable(whole, { ...quiet, ...reading }), options);
  for (const ranks of [1, 5])
    expect(await shared(ranks, () => streamFiles(paths, { ...quiet, ...reading }), options)).toBe(
      expected,
    );
  return expected;
}

const inputs = fileURLToPath(new URL("fixtures/inputs/", import.meta.url));
test.each(readdirSync(inputs).filter((name) => name !== "expected.tsv"))("%s", async (name) => {
  const path = join(inputs, name);
  const expected = await expectSameFiles(path, path, { target: "y" });
  const batches = () => readBatches(path, { ...quiet, maxRows: 7 });
  expect(await outcome(() => batches, { target: "y" })).toBe(expected);
});

/** Kinds of cell, each of which can make a column mean something else. */
const CELLS = [
  (n) => n,
  (n) => n / 8,
  (n) => n % 2,
  (n) => `0${n}`,
  (n) => `${1 + n},${100 + n}`,
  (n) => `${1 + n}.${100 + n}`,
  (n) => `${n},5`,
  (n) => `$${n}`,
  (n) => `${n}%`,
  (n) => `${1 + (n % 12)}/${1 + (n % 11)}/${1900 + n}`,
  (n) => `${13 + (n % 12)}/1/${1900 + n}`,
  (n) => new Date(n * 864e5).toISOString().slice(0, 10),
  (n) => ["true", "false", "TRUE"][n % 3],
  (n) => n % 2 === 0,
  (n) => `word${n % 5}`,
  (n) => `id${n}`,
  () => "NA",
  () => null,
  () => "1e99",
  () => "?",
  (n) => String(n).padStart(3, "0"),
  (n) => `12345678901234567${n % 4}`,
  (n) => 1.7e9 + n,
  (n) => `${2000 + (n >> 2)}Q${1 + (n % 4)}`,
];
const kinds = fc.constantFrom(...CELLS.keys());
/** One kind, with a run of another somewhere. */
const columns = fc.record({
  usual: kinds,
  other: kinds,
  from: fc.nat(400),
  length: fc.constantFrom(0, 1, 30, 400),
});

test("columns of any mix mean the same, or are refused in the same words", () =>
  fc.assert(
    fc.asyncProperty(
      columns,
      columns,
      fc.boolean(),
      fc.integer({ min: 20, max: 300 }),
      fc.boolean(),
      async (odd, label, oddLabel, size, typed) => {
        const cell = ({ usual, other, from, length }, row) =>
          CELLS[row >= from && row < from + length ? other : usual](row);
        const rows = Array.from({ length: 400 }, (_, row) => ({
          x: Math.sin(row),
          odd: cell(odd, row),
          w: row % 17 === 3 ? 0 : 1,
          y: oddLabel ? cell(label, row % 40) : Math.cos(row) + row / 100,
        }));
        const options = {
          target: "y",
          weight: "w",
          rounds: 1,
          maxDepth: 3,
          dropInvalidRows: size % 2 === 0,
        };
        if (typed) {
          const batches = () =>
            Array.from({ length: Math.ceil(400 / size) }, (_, k) =>
              rows.slice(k * size, (k + 1) * size),
            );
          expect(await outcome(() => batches, options)).toBe(await outcome(() => rows, options));
          return;
        }
        const path = saved("mix.csv", csvOf(rows));
        const expected = await outcome(() => readTable(path, quiet), options);
        expect(
          await outcome(() => () => readBatches(path, { ...quiet, maxRows: size }), options),
        ).toBe(expected);
        expect(await shared(3, () => streamFiles(path, quiet), options)).toBe(expected);
      },
    ),
    { numRuns: 120 },
  ));

const { features, amount, weights } = table(900);
const rows = rowsOf({ ...features, w: weights, y: amount });

test("several files, in several formats and of uneven sizes, are their rows joined", async () => {
  const whole = saved("whole.csv", csvOf(rows));
  const paths = [
    saved("a.csv", csvOf(rows.slice(0, 10))),
    saved("b.csv.gz", gzipSync(csvOf(rows.slice(10, 700), Object.keys(rows[0]).reverse()))),
    saved("c.csv", Object.keys(rows[0]).join()),
    saved(
      "d.jsonl",
      rows
        .slice(700)
        .map((row) => JSON.stringify(row))
        .join("\n"),
    ),
  ];
  expect(
    await expectSameFiles(whole, paths, { target: "y", weight: "w", subsample: 0.6 }),
  ).toContain("trees");
  const narrow = saved("narrow.csv", csvOf(rows, ["x", "y"]));
  expect(await outcome(() => streamFiles([whole, narrow]), { target: "y" })).toContain(
    'narrow.csv has no column "gappy"',
  );
});

test.each([
  ["quoted line breaks", (text) => text.replaceAll('"red"', '"r\n""e""\nd"')],
  ["a stray quote", (text) => text.replaceAll('"red"', '5" red')],
  ["CRLF, a mark and a title", (text) => `\uFEFFSales\n\n${text}\n`.replaceAll("\n", "\r\n")],
  ["CR alone", (text) => text.replaceAll("\n", "\r")],
  ["Windows-1252", (text) => Buffer.from(`${text}\n1,1,grün,s1,1,1,1`, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["a ragged row", (text) => `${text}\n1,2`],
])("a file with %s is cut between its rows", async (name, respell) => {
  const path = saved("cut.csv", respell(csvOf(rows)));
  expect(await expectSameFiles(path, path, { target: "y" })).toContain(
    name.includes("ragged") ? "line 902" : "trees",
  );
});

test.each([
  ["notes", (text) => `${text}\n\nSource: an office\nNote: "provisional`, {}],
  ["totals", (text) => `${text}\nTotal,9e9,,,9e9,9e9,9e9`, {}],
  ["runs of spaces", (text) => text.replaceAll(",", "   "), {}],
  ["short rows", (text) => `${text.replace("\n", ",spare\n")},1`, { padShortRows: true }],
  ["no header", (text) => text.replace(/.*\n/, ""), { headerLine: 0, decimal: "." }],
])("a file with %s gives one model, whole, streamed or shared", async (_, respell, reading) => {
  const names = Object.keys(rows[0]);
  const target = "headerLine" in reading ? `f${names.indexOf("y")}` : "y";
  // The first has all its rows in the sample of the layout, and the second is several chunks long.
  for (const copies of [1, 20]) {
    const path = saved("layout.csv", respell(csvOf(Array(copies).fill(rows).flat())));
    expect((await readTable(path, { ...quiet, ...reading })).rows).toBe(copies * rows.length);
    expect(await expectSameFiles(path, path, { target }, reading)).toContain("trees");
  }
});

test.each([2, 9])("a folder of %i parts is one table, as is the list of them", async (count) => {
  const root = join(folder, `parts-${count}`);
  const paths = Array.from({ length: count }, (_, part) => {
    mkdirSync(join(root, `batch=b${part}`), { recursive: true });
    const own = rows.slice((part * 900) / count, ((part + 1) * 900) / count);
    return saved(`parts-${count}/batch=b${part}/part.csv`, csvOf(own));
  });
  const batched = rows.map((row, k) => ({ ...row, batch: `b${Math.floor((k * count) / 900)}` }));
  const expected = await expectSameFiles(root, root, { target: "y" });
  expect(await expectSameFiles(saved("batched.csv", csvOf(batched)), paths, { target: "y" })).toBe(
    expected,
  );
});

test("Parquet is shared by its rows", async () => {
  const path = fileURLToPath(
    new URL("../../io/test/fixtures/pyarrow/snappy.parquet", import.meta.url),
  );
  const { columns: all } = await readTable(path);
  expect(
    await expectSameFiles(path, path, {
      target: all[0].name,
      ignore: "nested",
      dropInvalidRows: true,
    }),
  ).toContain("trees");
});

test("numeric classes are agreed, though no process has them all", async () => {
  const labelled = rows.map((row, at) => ({
    ...row,
    y: [0.1, 16_777_216, 16_777_217][Math.floor(at / 300)],
  }));
  const path = saved("classes.csv", csvOf(labelled));
  const text = await expectSameFiles(path, path, { target: "y", objective: "multi:softprob" });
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
  expect(await expectSameFiles(path, path, options)).toContain("trees");
});

test("scattered groups are gathered by one process, and refused by several", async () => {
  const path = saved(
    "scattered.csv",
    csvOf(rows.map((row, at) => ({ ...row, q: at % 9, y: Math.floor(row.y) }))),
  );
  const options = { target: "y", group: "q", objective: "rank:ndcg" };
  expect(await outcome(() => streamFiles(path), options)).toBe(
    await outcome(() => readTable(path), options),
  );
  expect(await shared(2, () => streamFiles(path), options)).toMatch(
    /scattered.csv, line \d+, the group "\d" goes on/,
  );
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
  const expected = await expectSameFiles(path, path, options);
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
  expect(await expectSameFiles(path, path, { target: "y", objective: "count:poisson" })).toContain(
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

test("processes with different settings, a source that runs dry, and fit are refused", async () => {
  const runs = localCollectives(2).map((collective) =>
    outcome(() => rows, { target: "y", collective, seed: collective.rank }),
  );
  expect(await Promise.all(runs)).toEqual(
    Array(2).fill("Ranks 0 and 1 have different parameters. Give every process the same."),
  );
  const once = [rows].values();
  expect(await outcome(() => () => once, { target: "y" })).toContain("must start afresh");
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

test("skipped rows are counted over all processes", async () => {
  const path = saved(
    "gaps.csv",
    csvOf(rows.map((row, at) => ({ ...row, y: at % 100 === 7 ? null : row.y }))),
  );
  const said = new Set();
  await shared(3, () => streamFiles(path), {
    target: "y",
    dropInvalidRows: true,
    onWarning: (message) => said.add(message),
  });
  expect([...said]).toEqual([
    expect.stringMatching(/^Skipped 9 invalid rows; the first is at .*line 9,/),
  ]);
});
