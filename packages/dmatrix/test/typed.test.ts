import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { DMatrix } from "../src/index.js";

const columns = {
  id: [5n, null, 7n],
  day: [new Date("2024-04-07"), new Date("1970-01-01T06:00Z"), null],
  flag: [true, false, null],
  word: ["b", null, "a"],
};
const rows = [0, 1, 2].map((row) =>
  Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[row]])),
);
const vectors = Object.entries(columns).map(([name, cells]) => [
  name,
  arrow.vectorFromArray(cells),
]);
const table = new arrow.Table(Object.fromEntries(vectors));
const bytes = arrow.tableToIPC(table);

test.each([
  ["columns", columns],
  ["rows", rows],
  ["apache-arrow", table],
  ["flechette", flechette.tableFromIPC(bytes)],
  [
    "flechette with Dates and BigInts",
    flechette.tableFromIPC(bytes, { useDate: true, useBigInt: true }),
  ],
])("BigInt, Date, boolean and null mean the same in %s", (_, data) => {
  const { values, schema } = DMatrix.fromTable(data, { onWarning() {} });
  expect([...values]).toEqual([5, 19_820, 1, 1, NaN, 0.25, 0, NaN, 7, NaN, NaN, 0]);
  expect(schema.features[1].notation).toEqual({ kind: "date" });
});

test("text is read as in a file, except digits with leading zeros, and categories that the source declares", () => {
  const features = (data) =>
    DMatrix.fromTable(data, { onWarning() {} }).schema.features.map(({ levels }) => levels);
  expect(features({ size: ["1.5", "NA", " 2"], zip: ["01234", "99999", "01234"] })).toEqual([
    undefined,
    2,
  ]);
  expect(features(arrow.tableFromArrays({ level: ["1", "2", "1"] }))).toEqual([2]);
});
