// Text files that need a decision or an option, and what a model remembers of them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readBatches, readTable } from "../src/index.js";
import { contentsOf, encoded, matrixFor, quiet } from "./matrices.js";

const fixture = (name) => readFileSync(new URL(`fixtures/layouts/${name}`, import.meta.url));
const read = (text, options = {}) => readTable(Buffer.from(text), { ...quiet, ...options });
/** A reader needs only a model's schema, so the training matrix stands for the model. */
const trainedOn = async (text, target, reading) => matrixFor(await read(text, reading), { target });
const valuesFor = async (model, text, options = {}) =>
  encoded(model.schema, await read(text, { model, ...options }));

test("notes below a table are no part of its matrix", async () => {
  const text = fixture("footer.csv").toString();
  const [noted, plain] = [
    await trainedOn(text, "y"),
    await trainedOn(text.replace(/Source.*/, ""), "y"),
  ];
  expect([contentsOf(noted), noted.schema.readOptions]).toEqual([contentsOf(plain), undefined]);
});

test("short rows are refused, naming the option that reads them", async () => {
  const text = fixture("short-rows.csv");
  await expect(read(text)).rejects.toMatchObject({ options: ["delimiter", "padShortRows"] });
  const model = await trainedOn(text, "y", { padShortRows: true });
  expect([model.rows, await valuesFor(model, text)]).toEqual([30, [...model.values]]);
});

test("a file with no header is refused if its columns may have moved", async () => {
  const rows = Array.from({ length: 20 }, (_, row) => [row, row % 3, 2 * row]);
  const model = await trainedOn(rows.join("\n"), "f2", { headerLine: 0 });
  expect(await valuesFor(model, rows.map((row) => row.slice(0, 2)).join("\n"))).toHaveLength(
    20 * 2,
  );
  await expect(valuesFor(model, rows.map((row) => [7, ...row]).join("\n"))).rejects.toThrow(
    "had 3",
  );
});

test("spaces separate fields as commas do", async () => {
  const text = fixture("spaces.data").toString();
  const spaced = await trainedOn(text, "f2", { headerLine: 0 });
  const commas = await trainedOn(text.replaceAll(" ", ","), "f2", { headerLine: 0 });
  expect([spaced.schema.features.length, contentsOf(spaced)]).toEqual([2, contentsOf(commas)]);
});

describe("a model that was trained with no header", async () => {
  const text = fixture("headerless.csv").toString();
  const model = await trainedOn(text, "f2", { headerLine: 0, delimiter: ",", lastLine: 25 });
  const rows = text
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number));
  const objects = rows.map(([f0, f1]) => ({ f0, f1 }));
  const expected = encoded(model.schema, objects);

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
  ])("reads %s", async (_, other) => expect(await valuesFor(model, other)).toEqual(expected));

  test("obeys an option", async () =>
    expect(await valuesFor(model, `f0,f1,f2\nf0,f1,f2\n${text}`, { headerLine: 2 })).toEqual(
      expected,
    ));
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
  const model = await trainedOn(text, "y", reading);
  expect(model.schema.readOptions).toEqual(reading);
  const all = await valuesFor(model, text);
  // One file has fractions, and another is ten days later.
  const near = (value) =>
    expect.closeTo(value, reading.decimal ? -0.5 : reading.dateOrder ? -1.5 : 9);
  for (const other of others)
    expect(await valuesFor(model, other)).toEqual([near(all[1]), near(all[10])]);
});

test("a LibSVM file's options are remembered too", async () => {
  const text = lines((k) => `${k % 2}:${k} 5:${k}`);
  const model = await trainedOn(text, undefined, { firstPair: "weight" });
  expect(model.schema.readOptions).toEqual({ firstPair: "weight" });
  expect(await valuesFor(model, "5:3\n5:4", { firstPair: "feature" })).toEqual(
    (await valuesFor(model, text)).slice(2 * 5, 4 * 5),
  );
});

test("a remembered encoding holds for all but Unicode", async () => {
  const text = `x,y\n${lines((k) => (k % 2 ? "caf\xe9\xf1,1" : "b,9"))}`;
  const model = await trainedOn(Buffer.from(text, "latin1"), "y", { encoding: "iso-8859-5" });
  const [expected] = encoded(model.schema, [{ x: "cafщё" }], { strict: true });
  for (const other of [Buffer.from("x\ncaf\xe9\xf1", "latin1"), "x\ncafщё"])
    expect(await valuesFor(model, other)).toEqual([expected]);
});

test("the order of day and month that one part shows holds for the next", async () => {
  const days = Array.from({ length: 28 }, (_, day) => `01/${day + 1}/2024,0\n12/${day + 1}/2024,9`);
  const model = await trainedOn(`t,y\n${days.join("\n")}`, "y");
  const folder = mkdtempSync(join(tmpdir(), "gbt-parts-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.csv"), "t\n25/12/2024\n");
  writeFileSync(join(folder, "b.csv"), "t\n01/12/2024\n");
  const values = [];
  for await (const part of readBatches(folder, { model }))
    values.push(...encoded(model.schema, part));
  expect(values).toEqual(await valuesFor(model, "t\n2024-12-25\n2024-12-01\n"));
});
