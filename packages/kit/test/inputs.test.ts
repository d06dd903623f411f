// One table as people really save it.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { evaluate, loadModel, predictMatrix, readTable, saveModel, train } from "../src/index.js";

const fixture = (name) => readFileSync(new URL(`fixtures/inputs/${name}`, import.meta.url));
const quiet = { onWarning() {} };
const read = (bytes, options = {}) =>
  readTable(new File([bytes], "t.csv"), { ...quiet, ...options });
const learn = async (data, options = {}) =>
  loadModel(saveModel(await train(data, { target: "y", rounds: 8, ...quiet, ...options })));
const predict = (model, data) => predictMatrix(model, data, quiet);

const clean = await read(fixture("clean.csv"));
const reference = await learn(clean);
const expected = await predict(reference, clean);

async function expectSame(table) {
  const model = await learn(table);
  for (const [one, data] of [
    [model, table],
    [model, clean],
    [reference, table],
  ])
    expect(await predict(one, data)).toEqual(expected);
  expect(await evaluate(reference, table, quiet)).toEqual(await evaluate(reference, clean, quiet));
}

const cases = fixture("expected.tsv")
  .toString()
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));
test.each(cases)("%s: %s", async (name, outcome, facts) => {
  if (outcome === "same") return expectSame(await read(fixture(name)));
  const uses = [
    learn,
    (table) => (name.includes("label") ? evaluate : predictMatrix)(reference, table, quiet),
  ];
  for (const use of uses) {
    const { message } = await read(fixture(name))
      .then(use)
      .catch((error) => error);
    for (const fact of facts.split("|")) expect(message).toContain(fact);
  }
});

const names = clean.columns.map(({ name }) => name);
const rows = Array.from({ length: clean.rows }, (_, row) =>
  Object.fromEntries(
    clean.columns.map((column) => [column.name, column.number(row) ?? column.text(row)]),
  ),
);
/** The table as CSV, with some columns respelled. */
function respelled(spellings, delimiter = ",") {
  const cell = (name, value) =>
    Number.isNaN(value) || value === null ? "" : `"${spellings[name]?.(value) ?? value}"`;
  return [names, ...rows.map((row) => names.map((name) => cell(name, row[name])))]
    .map((line) => line.join(delimiter))
    .join("\n");
}
const dated = (locale, dateStyle) => (text) =>
  new Date(text).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
const german = (value) => value.toLocaleString("de");

test.each([
  ["gzip", gzipSync(fixture("clean.csv"))],
  ["Windows-1252", Buffer.from(fixture("clean.csv").toString().replaceAll("’", "\x92"), "latin1")],
  ["decomposed accents", fixture("clean.csv").toString().normalize("NFD")],
  ["JSON", JSON.stringify(rows)],
  ["JSON Lines", rows.map((row) => JSON.stringify(row)).join("\n")],
  ["day first", respelled({ listed: dated("en-GB", "short") })],
  ["month first", respelled({ listed: dated("en-US", "short") })],
  ["named months", respelled({ listed: dated("en-US", "full") })],
  [
    "money",
    respelled({
      income: (n) => `$${n.toLocaleString("en")}`,
      balance: (n) => (n < 0 ? `(${-n})` : n),
      y: (n) => `$${n}`,
    }),
  ],
  [
    "German, with commas between fields",
    respelled({ area: german, income: german, balance: german, y: german }),
  ],
  [
    "German, with tabs",
    respelled(
      { area: german, income: german, balance: german, y: german, listed: dated("de", "medium") },
      "\t",
    ),
  ],
  ["one column in German", respelled({ income: german })],
])("%s gives the same predictions", async (_, bytes) => expectSame(await read(bytes)));

test("so do rows in memory, with dates as text or as Dates, together or one at a time", async () => {
  for (const data of [
    rows,
    rows.map((row) => ({ ...row, listed: new Date(row.listed), rooms: BigInt(row.rooms) })),
  ]) {
    await expectSame(data);
    expect(Float32Array.from(data, (row) => reference.predict(row))).toEqual(expected);
  }
});

describe("the model keeps each column's rule", () => {
  const csv = (cells) => ["x,y", ...cells.map((cell, row) => `"${cell}",${100 * row}`)].join("\n");
  const exact = { eta: 1, lambda: 0, minChildWeight: 0, rounds: 1 };
  test.each([
    [["12%", "15.5%", "100%"], 0.155],
    [["$900", "$1,200", "$1,300"], 1200],
    [["900,5", "1.200", "1.300"], 1200],
    [["FALSE", "true", "True"], true],
    [["13/01/2024", "01/02/2024", "02/02/2024"], new Date("2024-02-01")],
    [["9:15 AM", "1:30 PM", "23:00"], "13:30"],
  ])("%j", async (cells, typed) => {
    const model = await learn(await read(csv(cells)), exact);
    const wanted = typed === true ? 150 : 100;
    expect([model.predict({ x: cells[1] }), model.predict({ x: typed })]).toEqual([wanted, wanted]);
    // Alone, that cell may be ambiguous.
    for (const data of [await read(csv([cells[1]])), [{ x: typed }]])
      expect([...(await predict(model, data))]).toEqual([wanted]);
  });

  test.each([
    [
      ["01/02/2024", "03/04/2024"],
      /line 2, column "x" is "01\/02\/2024", which is ambiguous.*dateOrder/,
      { dateOrder: "mdy" },
      19_786,
    ],
    [
      ["1,200", "1,500"],
      /line 2, column "x" is "1,200", which is ambiguous.*Give the decimal mark as decimal/,
      { decimal: "," },
      1.5,
    ],
  ])("%j needs an option", async (cells, message, options, threshold) => {
    await expect(learn(await read(csv(cells)))).rejects.toThrow(message);
    for (const model of [
      await learn(await read(csv(cells), options), exact),
      await learn({ x: cells, y: [0, 1] }, { ...exact, ...options }),
    ])
      expect(model.trees[0].threshold[0]).toBe(threshold);
  });

  test("between semicolons, 1.200 is ambiguous too", async () => {
    await expect(learn(await read("x;y\n1.200;1\n950;2"))).rejects.toThrow(
      '"1.200", which is ambiguous',
    );
  });

  test.each([
    [["2024-01-01", "2024-02-01"], 45_389],
    [["2024-01-01", "2024-02-01"], "12:00"],
    [["12", "15"], "12%"],
    [["12", "15"], "2024-01-01"],
    [["$12", "$15"], "12 €"],
  ])("after %j, %j is refused", async (cells, cell) => {
    const model = await learn(await read(csv(cells)));
    expect(() => model.predict({ x: cell })).toThrow('Column "x" is');
    for (const data of [await read(csv([cell])), [{ x: cell }]])
      await expect(predict(model, data)).rejects.toThrow('column "x" is');
  });

  test("labels in any letter case are two classes, and two spellings keep theirs", async () => {
    const classesOf = async (labels) =>
      (await learn(await read(`x,y\n${labels.map((y, x) => `${x},${y}`).join("\n")}`))).classes;
    expect(await classesOf(["TRUE", "false", "True"])).toEqual([false, true]);
    expect(await classesOf(["True", "False"])).toEqual(["False", "True"]);
  });
});

describe("what is said of a column", () => {
  const count = Array.from({ length: 200 }, (_, row) => row);
  async function said(z, options = {}) {
    const warnings = [];
    const model = await learn(
      { x: count, z, y: count },
      { ...options, rounds: 1, onWarning: (text) => warnings.push(text) },
    );
    return [model.schema.features.map(({ name }) => name).join(), warnings.join()];
  }
  test.each([
    [
      "ids",
      (n) => `user-${n}`,
      "x",
      /"z" is left out, because it looks like an identifier.*in categorical/,
    ],
    ["timestamps", (n) => 1.7e9 + n, "x,z", /"z" lie too close together for float32/],
    [
      "whole numbers above 2^24",
      (n) => 2 ** 24 + n + 1,
      "x,z",
      /"z" lie too close together for float32/,
    ],
    ["tiny numbers", (n) => n * 1e-50, "x,z", /"z" lie too close together for float32/],
    ["large numbers that are far apart", (n) => n * 1e12, "x,z", /^$/],
    ["NA among text", (n) => ["EU", "NA"][n % 2], "x,z", /"NA" is a category there/],
    ["one unit", (n) => `${n % 20} kg`, "x,z", /"z" is read as amounts in kg/],
    [
      "several units",
      (n) => `${n % 20}${"AB"[n % 2]}`,
      "x,z",
      /20 unordered categories, such as "0A"/,
    ],
  ])("%s", async (_, make, features, message) => {
    expect(await said(count.map(make))).toEqual([features, expect.stringMatching(message)]);
  });

  test("declaring it categorical keeps an id, or dates as text", async () => {
    for (const make of [(n) => `user-${n}`, (n) => `2024-04-${10 + (n % 20)}`])
      expect(await said(count.map(make), { categorical: "z" })).toEqual(["x,z", ""]);
  });

  test("a stray word among dates is refused, unless declared missing", async () => {
    const z = count.map((n) => (n === 7 ? "soon" : `2024-04-${10 + (n % 20)}`));
    await expect(said(z)).rejects.toThrow(
      'row index 7, column "z" is "soon", but 199 of its 200 values are dates',
    );
    expect((await said(z, { missing: "soon" }))[1]).toContain("read as dates");
  });
});

test("Poisson counts near 1e9 train normally", async () => {
  const data = { x: [0, 0, 1, 1], y: [1e9, 1e9, 2e9, 2e9] };
  const model = await learn(data, { objective: "count:poisson", rounds: 100 });
  expect([0, 1].map((x) => model.predict({ x }) / 1e9)).toEqual([
    expect.closeTo(1, 2),
    expect.closeTo(2, 2),
  ]);
});
