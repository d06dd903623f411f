// One table as people really save it.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { conform, matrixOf } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { encoded, encodedRow, matrixFor, quiet, tableOf } from "./matrices.js";

const fixture = (name) => readFileSync(new URL(`fixtures/inputs/${name}`, import.meta.url));

const clean = await tableOf(fixture("clean.csv"));
const reference = matrixFor(clean);
const { schema } = reference;

/** The values by feature name, since a file may order its columns otherwise, and the labels. */
function byName({ schema: { features }, values, labels }) {
  const columns = features.map(({ name }, index) => [
    name,
    values.filter((_, at) => at % features.length === index),
  ]);
  return { columns: Object.fromEntries(columns), labels };
}

/** In training, for its own schema's new data, and as new data for the clean table's. */
function expectSame(table) {
  const matrix = matrixFor(table);
  const conformed = (own, data) => matrixOf(conform(data, own, { labelled: true, ...quiet }));
  for (const own of [
    matrix,
    conformed(matrix.schema, table),
    conformed(matrix.schema, clean),
    conformed(schema, table),
  ])
    expect(byName(own)).toEqual(byName(reference));
}

const cases = fixture("expected.tsv")
  .toString()
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));
test.each(cases)("%s: %s", async (name, outcome, facts) => {
  if (outcome === "same") return expectSame(await tableOf(fixture(name)));
  const uses = [matrixFor, (table) => encoded(schema, table, { labelled: name.includes("label") })];
  for (const use of uses) {
    const { message } = await tableOf(fixture(name))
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
])("%s gives the same matrix", async (_, bytes) => expectSame(await tableOf(bytes)));

test("so do rows in memory, with dates as text or as Dates, together or one at a time", () => {
  for (const data of [
    rows,
    rows.map((row) => ({ ...row, listed: new Date(row.listed), rooms: BigInt(row.rooms) })),
  ]) {
    expectSame(data);
    expect(data.flatMap((row) => encodedRow(schema, row))).toEqual([...reference.values]);
  }
});
