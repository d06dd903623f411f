// The quick cases of streams. The slow ones are in stream-columns.peers.ts and stream-files.peers.ts.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readTable } from "../src/index.js";
import { quiet, range } from "./matrices.js";
import { expectSameFiles, outcome, scratchFolder } from "./streams.js";

const { saved } = scratchFolder();

test("a stream gives the matrix of the whole table, whichever batch shows what a column is", async () => {
  const late = (early, later) => (row) => (row < 40 ? early(row) : later(row));
  const columns = {
    seconds: (row) => 1.7e9 + row,
    lateDigits: late(
      (row) => 9e6 + (row % 5),
      (row) => 9e6 + 3 + (row % 2) / 4,
    ),
    lateMark: late(Number, (row) => (row % 2 ? "?" : row)),
    lateZero: late(
      (row) => row % 3,
      (row) => `0${row % 3}`,
    ),
    lateCase: late(
      (row) => ["a", "B"][row % 2],
      () => "A",
    ),
    lateValue: late(() => "", Number),
    id: (row) => 730000000000001010n + BigInt(row % 4),
    empty: () => "",
  };
  const targets = [
    (row) => (row === 70 ? -999 : 1.7e9 + row + 0.25),
    late(
      (row) => row % 2,
      (row) => (row % 9 ? `0${row % 2}` : "?"),
    ),
    late(
      () => "yes",
      (row) => ["No", "YES"][row % 2],
    ),
  ];
  for (const y of targets) {
    const all = { ...columns, y };
    const part = (first, length) =>
      readTable(
        new File(
          [
            [
              Object.keys(all),
              ...range(length, (row) => Object.values(all).map((make) => make(first + row))),
            ].join("\n"),
          ],
          "t.csv",
        ),
        quiet,
      );
    const batches = await Promise.all([0, 20, 40, 60].map((first) => part(first, 20)));
    const options = { target: "y", missing: -999, dropInvalidRows: true };
    const whole = await outcome(() => part(0, 80), options);
    expect(
      whole.schema.features.map(
        ({ levels, origins, empty }) => levels ?? (origins ? "origins" : empty),
      ),
    ).toEqual(["origins", "origins", undefined, 6, 2, undefined, 4, true]);
    expect(await outcome(() => () => batches, options)).toEqual(whole);
  }
});

test.each([
  [
    "groups.csv",
    (n) => `${n ? "" : "x,q,y\n"}${n / 8},q${n >> 4},${10 + (n % 3)}`,
    { target: "y", group: "q" },
  ],
  ["groups.svm", (n) => `${10 + (n % 3)} qid:${n >> 4} 1:${n / 8}`, {}],
])(
  "%s is shared among processes by its lines, with each group whole",
  async (name, line, options) => {
    const path = saved(name, range(200, line).join("\n"));
    expect((await expectSameFiles(path, path, options)).rows).toHaveLength(200);
  },
);

test("Parquet is shared by its rows", async () => {
  const path = fileURLToPath(new URL("fixtures/pyarrow/snappy.parquet", import.meta.url));
  const { columns: all } = await readTable(path);
  expect(
    await expectSameFiles(path, path, {
      target: all[0].name,
      ignore: "nested",
      dropInvalidRows: true,
    }),
  ).toHaveProperty("rows");
});
