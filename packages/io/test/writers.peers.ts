// One table, as each common tool writes it in each of its formats and compressions.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DMatrix } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { readTable } from "../src/index.js";
import { writtenBy } from "./python.js";

const folder = writtenBy("writers.py");
const names = readdirSync(folder);

const ROWS = 60;
const EMPTY_ROW = 7;
const days = (row) => 400 * row - 31;
const seconds = (row) => 19_820 * 86_400 + 27_000.25 * row;

/** Each column's kind, and its value in a row, by the formulas of writers.py. */
const TABLE = {
  row: ["number", (row) => row],
  whole: ["number", (row) => (row - 20) * 1001],
  real: ["number", (row) => (row - 30) / 7],
  flag: ["number", (row) => Number(row % 3 === 0)],
  word: ["category", (row) => ["København", 'a "b", c', "東京"][row % 3]],
  level: ["category", (row) => ["low", "mid", "high"][row % 3]],
  day: ["date", days],
  moment: ["date", (row) => seconds(row) / 86_400],
  span: ["time", (row) => (93_600.5 * row) / 3600],
  money: ["number", (row) => (115 * row - 1000) / 100],
};

/** Where a writer drops a type, the plain numbers that its file holds. */
const UNTYPED = [
  [/^pyarrow.*csv/, { span: (row) => 93_600_500_000 * row }],
  [/^pandas.*xlsx/, { span: (row) => (93_600.5 * row) / 86_400 }],
  [
    /epoch/,
    {
      day: (row) => days(row) * 86_400_000,
      moment: (row) => seconds(row) * 1000,
      span: (row) => 93_600_500 * row,
    },
  ],
];

test("every writer wrote its files", () => {
  expect(names).toHaveLength(101);
});

test.each(names)("%s is the table", async (name) => {
  const quiet = { onWarning() {} };
  const { schema, values } = DMatrix.fromTable(await readTable(join(folder, name), quiet), quiet);
  const found = schema.features.map(({ name, categories, notation }, field) => {
    const cells = Array.from(
      { length: ROWS },
      (_, row) => values[row * schema.features.length + field],
    );
    const kind = /date|time/.exec(notation?.kind)?.[0] ?? "number";
    return categories
      ? { name, kind: "category", cells: cells.map((code) => categories[code] ?? NaN) }
      : { name, kind, cells };
  });
  const [, untyped = {}] = UNTYPED.find(([pattern]) => pattern.test(name)) ?? [];
  const expected = Object.entries(TABLE).map(([column, typed], field) => {
    const [kind, cellAt] = untyped[column] ? ["number", untyped[column]] : typed;
    const cells = Array.from({ length: ROWS }, (_, row) =>
      row === EMPTY_ROW && field > 0 ? NaN : cellAt(row),
    );
    return { name: column, kind, cells: kind === "category" ? cells : cells.map(Math.fround) };
  });
  expect(found).toEqual(expected);
});
