import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toTable } from "../src/tables/memory-table.js";

const read = (data, how) => {
  const { rows, columns } = toTable(data);
  return columns.map((column) => Array.from({ length: rows }, (_, row) => column[how](row)));
};
const EVERY_OPTION = { useDate: true, useBigInt: true, useDecimalInt: true };

/** As each library holds it. */
function tablesOf(cells, type) {
  const built = flechette.tableFromColumns({
    x: flechette.columnFromArray(cells, type, { maxBatchRows: 2 }),
  });
  const bytes = flechette.tableToIPC(built, {});
  return [
    built,
    flechette.tableFromIPC(bytes, EVERY_OPTION),
    flechette.tableFromIPC(bytes, { useBigIntTimestamp: true }),
    arrow.tableFromIPC(bytes),
  ];
}

const { TimeUnit, IntervalUnit } = flechette;
test.each([
  ["decimal32", flechette.decimal32(5, 2), [-115n, 30n], [-1.15, 0.3]],
  ["decimal64", flechette.decimal64(15, 2), [-115n, 30n], [-1.15, 0.3]],
  ["decimal128", flechette.decimal128(38, 2), [-115n, 30n], [-1.15, 0.3]],
  ["decimal256", flechette.decimal256(50, 2), [-115n, 30n], [-1.15, 0.3]],
  ["float16", flechette.float16(), [-1.5, 2048], [-1.5, 2048]],
  ["uint64", flechette.uint64(), [2n ** 63n, 1n], [2 ** 63, 1]],
  ["date", flechette.dateDay(), [new Date("2024-04-07"), new Date(0)], [19_820, 0]],
  ["timestamp", flechette.timestamp(TimeUnit.MICROSECOND), [43_200_000, 0], [0.5, 0]],
  ["time", flechette.timeSecond(), [48_600, 0], [13.5, 0]],
  ["duration", flechette.duration(TimeUnit.SECOND), [93_600n, -1800n], [26, -0.5]],
  [
    "days",
    flechette.interval(IntervalUnit.DAY_TIME),
    [
      [1, 7_200_000],
      [0, 0],
    ],
    [26, 0],
  ],
  [
    "nanoseconds",
    flechette.interval(),
    [
      [0, 1, 7200e9],
      [0, 0, -1800e9],
    ],
    [26, -0.5],
  ],
  ["dictionary", flechette.dictionary(flechette.int32()), [10, 20], [10, 20]],
])("%s means the same in either library, with any options", (_, type, [a, b], [first, last]) => {
  const tables = tablesOf([a, null, b], type);
  for (const table of tables) expect(read(table, "number")).toEqual([[first, NaN, last]]);
  expect(read(tables.at(-1).slice(1), "number")).toEqual([[NaN, last]]);
});

test("any slice of a table has its cells, and integers have every digit", () => {
  const cell = (arbitrary) => fc.option(arbitrary);
  const row = fc.tuple(
    cell(fc.boolean()),
    cell(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
    cell(fc.string({ unit: "grapheme", minLength: 1 })),
  );
  const types = [new arrow.Bool(), new arrow.Int64(), new arrow.Utf8(), new arrow.Utf8View()];
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, size: "medium" }), fc.nat(), (rows, skip) => {
      const columns = [0, 1, 2, 2].map((field) => rows.map((cells) => cells[field]));
      const vectors = columns.map((cells, i) => [`c${i}`, arrow.vectorFromArray(cells, types[i])]);
      const first = skip % rows.length;
      expect(read(new arrow.Table(Object.fromEntries(vectors)).slice(first), "text")).toEqual(
        columns.map((cells) => cells.slice(first).map((value) => value?.toString() ?? null)),
      );
    }),
    { numRuns: 40 },
  );
});

test("runs are read, and a nested column is refused by its type when it is used", () => {
  const runs = flechette.runEndEncoded(flechette.int32(), flechette.utf8());
  const table = flechette.tableFromArrays(
    { runs: ["a", "a", null, "b"], nested: [[1], [], [], []] },
    { types: { runs } },
  );
  const [first, nested] = toTable(table).columns;
  expect([0, 1, 2, 3].map((row) => first.text(row))).toEqual(["a", "a", null, "b"]);
  expect(() => nested.text(0)).toThrow('column "nested" holds a value of type list');
});
