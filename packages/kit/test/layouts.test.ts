// Text files that need a decision or an option, and what a model remembers of them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readBatches } from "@gbt/io";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadModel, predictMatrix, readTable, saveModel, train } from "../src/index.js";

const fixture = (name) => readFileSync(new URL(`fixtures/layouts/${name}`, import.meta.url));
const quiet = { onWarning() {} };
const read = (text, options = {}) => readTable(Buffer.from(text), { ...quiet, ...options });
async function learn(text, target, reading = {}) {
  const table = await read(text, reading);
  return loadModel(saveModel(await train(table, { target, rounds: 4, ...quiet })));
}
const score = async (model, text, options = {}) =>
  Array.from(await predictMatrix(model, await read(text, { model, ...options }), quiet));

test("notes below a table are no part of its model", async () => {
  const text = fixture("footer.csv").toString();
  const [noted, plain] = [await learn(text, "y"), await learn(text.replace(/Source.*/, ""), "y")];
  expect([saveModel(noted), noted.schema.readOptions]).toEqual([saveModel(plain), undefined]);
});

test("short rows are refused, naming the option that reads them", async () => {
  const text = fixture("short-rows.csv");
  await expect(read(text)).rejects.toMatchObject({ options: ["delimiter", "padShortRows"] });
  expect(await score(await learn(text, "y", { padShortRows: true }), text)).toHaveLength(30);
});

test("a file with no header is refused if its columns may have moved", async () => {
  const rows = Array.from({ length: 20 }, (_, row) => [row, row % 3, 2 * row]);
  const model = await learn(rows.join("\n"), "f2", { headerLine: 0 });
  expect(await score(model, rows.map((row) => row.slice(0, 2)).join("\n"))).toHaveLength(20);
  await expect(score(model, rows.map((row) => [7, ...row]).join("\n"))).rejects.toThrow("had 3");
});

test("spaces separate fields as commas do", async () => {
  const text = fixture("spaces.data").toString();
  const spaced = await learn(text, "f2", { headerLine: 0 });
  const commas = await learn(text.replaceAll(" ", ","), "f2", { headerLine: 0 });
  expect([spaced.schema.features.length, saveModel(spaced)]).toEqual([2, saveModel(commas)]);
});

describe("a model that was trained with no header", async () => {
  const text = fixture("headerless.csv").toString();
  const model = await learn(text, "f2", { headerLine: 0, delimiter: ",", lastLine: 25 });
  const rows = text
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number));
  const objects = rows.map(([f0, f1]) => ({ f0, f1 }));
  const expected = Array.from(await predictMatrix(model, objects));

  test.each([
    ["its own file", text],
    ["a header", `f0,f1,f2\n${text}`],
    [
      "a title, and columns in another order",
      `Rows\nf1,f0\n${rows.map(([a, b]) => `${b},${a}`).join("\n")}`,
    ],
    ["tabs", text.replaceAll(",", "\t")],
    ["semicolons and decimal commas", text.replaceAll(",", ";").replaceAll(".", ",")],
    ["JSON", JSON.stringify(objects)],
  ])("scores %s", async (_, other) => expect(await score(model, other)).toEqual(expected));

  test("obeys an option", async () =>
    expect(await score(model, `f0,f1,f2\nf0,f1,f2\n${text}`, { headerLine: 2 })).toEqual(expected));
});

const lines = (row, count = 12) =>
  Array.from({ length: count }, (_, k) => `${row(k + 1)}\n`).join("");

test.each([
  [
    { decimal: "," },
    `x,y\n${lines((k) => `${k * 1000},${k}`)}`,
    ["x\n2.000\n11.000", "x\n2000.25\n11000.5", '[{"x":"2.000"},{"x":"11.000"}]'],
  ],
  [
    { dateOrder: "mdy" },
    `x,y\n${lines((k) => `2024-${`${k}`.padStart(2, "0")}-03,${k}`)}`,
    ["x\n02/03/2024\n11/03/2024", "x\n13/02/2024\n13/11/2024"],
  ],
  [
    { headerLine: 2 },
    `p,q\nx,y\n${lines((k) => `${k},${k}`)}`,
    ["p,q\nx,y\n2,0\n11,0", "x,y\n2,0\n11,0", "A title\n\n\nx,y\n2,0\n11,0"],
  ],
  [
    { delimiter: ";", naValues: ["none yet"] },
    `x;y\n${lines((k) => `${k};${k}`)}`,
    ["x;z\n2;none yet\n11;0", "x,z\n2,0\n11,0"],
  ],
])("%j is a default, which gives way to what a file shows", async (reading, text, others) => {
  const model = await learn(text, "y", reading);
  expect(model.schema.readOptions).toEqual(reading);
  const all = await score(model, text);
  for (const other of others) expect(await score(model, other)).toEqual([all[1], all[10]]);
});

test("a LibSVM file's options are remembered too", async () => {
  const text = lines((k) => `${k % 2}:${k} 5:${k}`);
  const model = await learn(text, undefined, { firstPair: "weight" });
  expect(model.schema.readOptions).toEqual({ firstPair: "weight" });
  expect(await score(model, "5:3\n5:4", { firstPair: "feature" })).toEqual(
    (await score(model, text)).slice(2, 4),
  );
});

test("a remembered encoding holds for all but Unicode", async () => {
  const text = `x,y\n${lines((k) => (k % 2 ? "caf\xe9\xf1,1" : "b,9"))}`;
  const model = await learn(Buffer.from(text, "latin1"), "y", { encoding: "iso-8859-5" });
  const [expected] = await predictMatrix(model, [{ x: "cafщё" }], { strict: true });
  for (const other of [Buffer.from("x\ncaf\xe9\xf1", "latin1"), "x\ncafщё"])
    expect(await score(model, other)).toEqual([expected]);
});

test.each(Object.entries(JSON.parse(fixture("version-1.json").toString())))(
  "a version 1 model scores its training file as it did: %s",
  async (_, { file, model, predictions }) =>
    expect(await score(loadModel(JSON.stringify(model)), Buffer.from(file, "base64"))).toEqual(
      predictions,
    ),
);

test("the order of day and month that one part shows holds for the next", async () => {
  const days = Array.from({ length: 28 }, (_, day) => `01/${day + 1}/2024,0\n12/${day + 1}/2024,9`);
  const model = await learn(`t,y\n${days.join("\n")}`, "y");
  const folder = mkdtempSync(join(tmpdir(), "gbt-parts-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.csv"), "t\n25/12/2024\n");
  writeFileSync(join(folder, "b.csv"), "t\n01/12/2024\n");
  const scores = [];
  for await (const part of readBatches(folder, { model }))
    scores.push(...(await predictMatrix(model, part, quiet)));
  expect(scores).toEqual(await score(model, "t\n2024-12-25\n2024-12-01\n"));
});
