// However files are shared among processes, together they must hold the rows of the whole table.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readTable, streamFiles } from "../src/index.js";
import { quiet, range } from "./matrices.js";
import { csvOf, expectSameFiles, outcome, scratchFolder } from "./streams.js";

const { folder, saved } = scratchFolder();

const rows = range(900, (n) => ({
  x: Math.sin(n),
  gappy: n % 5 ? Math.cos(n) : null,
  colour: ["red", "green", "blue"][n % 3],
  shop: `s${(7 * n) % 30}`,
  noise: (13 * n) % 21,
  w: n % 10 === 4 ? 0 : 1 + (n % 4) / 4,
  y: 3 + 2 * Math.sin(3 * n),
}));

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
  expect(await expectSameFiles(whole, paths, { target: "y", weight: "w" })).toHaveProperty("rows");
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
  const expected = await expectSameFiles(path, path, { target: "y" });
  if (name.includes("ragged")) expect(expected).toContain("line 902");
  else expect(expected).toHaveProperty("rows");
});

test.each([
  ["notes", (text) => `${text}\n\nSource: an office\nNote: "provisional`, {}],
  ["totals", (text) => `${text}\nTotal,9e9,,,9e9,9e9,9e9`, {}],
  ["runs of spaces", (text) => text.replaceAll(",", "   "), {}],
  ["short rows", (text) => `${text.replace("\n", ",spare\n")},1`, { padShortRows: true }],
  ["no header", (text) => text.replace(/.*\n/, ""), { headerLine: 0, decimal: "." }],
])("a file with %s gives one matrix, whole, streamed or shared", async (_, respell, reading) => {
  const names = Object.keys(rows[0]);
  const target = "headerLine" in reading ? `f${names.indexOf("y")}` : "y";
  // The first has all its rows in the sample of the layout, and the second is several chunks long.
  for (const copies of [1, 20]) {
    const path = saved("layout.csv", respell(csvOf(Array(copies).fill(rows).flat())));
    expect((await readTable(path, { ...quiet, ...reading })).rows).toBe(copies * rows.length);
    expect(await expectSameFiles(path, path, { target }, reading)).toHaveProperty("rows");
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
  expect(
    await expectSameFiles(saved("batched.csv", csvOf(batched)), paths, { target: "y" }),
  ).toEqual(expected);
});

test("scattered groups are gathered by one process, and refused by several", async () => {
  const path = saved(
    "scattered.csv",
    csvOf(rows.map((row, at) => ({ ...row, q: at % 9, y: Math.floor(row.y) }))),
  );
  const options = { target: "y", group: "q" };
  expect(await outcome(() => streamFiles(path), options)).toEqual(
    await outcome(() => readTable(path), options),
  );
  expect(await outcome(() => streamFiles(path), options, 2)).toMatch(
    /scattered.csv, line \d+, the group "\d" goes on/,
  );
});

test("skipped rows are counted over all processes", async () => {
  const path = saved(
    "gaps.csv",
    csvOf(rows.map((row, at) => ({ ...row, y: at % 100 === 7 ? null : row.y }))),
  );
  const said = new Set();
  await outcome(
    () => streamFiles(path),
    {
      target: "y",
      dropInvalidRows: true,
      onWarning: (message) => said.add(message),
    },
    3,
  );
  expect([...said]).toEqual([
    expect.stringMatching(/^Skipped 9 invalid rows; the first is at .*line 9,/),
  ]);
});
