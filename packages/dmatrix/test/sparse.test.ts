import { expect, test } from "vitest";
import { conform } from "../src/conform/conform.js";
import { DMatrix } from "../src/index.js";

const entries = { offsets: [0, 2, 2, 3], indices: [2, 0, 1], values: [5, 7, NaN] };

test("absent entries are missing or zero, and a row's entries may come in any order", () => {
  const indices = Int32Array.from(entries.indices);
  expect([...DMatrix.csr({ ...entries, indices }, { columns: 3 }).values]).toEqual([
    7,
    NaN,
    5,
    NaN,
    NaN,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
  expect([...indices]).toEqual(entries.indices);
  const offsets = BigInt64Array.from(entries.offsets, BigInt);
  expect([...DMatrix.csr({ ...entries, offsets }, { columns: 3, absent: "zero" }).values]).toEqual([
    7,
    0,
    5,
    0,
    0,
    0,
    0,
    NaN,
    0,
  ]);
});

test.each([
  [{ offsets: [1, 2, 2, 3] }, {}, "offsets[0] is 1"],
  [{ offsets: [0, 2, 1, 3] }, {}, "offsets[2] is 1"],
  [{ offsets: [0, 2, 2, 2] }, {}, "offsets[3] is 2"],
  [{ offsets: [0, 1.5, 2, 3] }, {}, "offsets[1] is 1.5"],
  [{ offsets: undefined }, {}, "offsets is undefined"],
  [{ indices: [0, 1] }, {}, "indices has 2 entries, but should have 3"],
  [
    { indices: [0, 1, 3] },
    {},
    "At row index 2, indices[2] is 3, but the columns are numbered from 0 to 2",
  ],
  [{ indices: Int32Array.of(0, -1, 1) }, {}, "indices[1] is -1"],
  [{ indices: [1, 1, 1] }, {}, "At row index 0, column index 1 is stored twice"],
  [{ values: [1, 2, Infinity] }, {}, 'At row index 2, column "f1" is Infinity'],
  [{ values: [1, "2", 3] }, {}, 'values[1] is "2"'],
  [{ values: [0.5, 1, 1] }, { categorical: [2] }, 'categorical column "f2" is 0.5'],
  [{}, { absent: "zeros" }, 'Did you mean "zero"?'],
  [{}, { rows: 2 }, "offsets has 4 entries, but should have 3"],
  [{}, { groups: [1, null, 2] }, 'At row index 1, the group in "groups" is missing'],
  [{}, { groups: [1, 2, 1], weights: [1] }, "should have 2 (one per group) or 3 (one per row)"],
  [
    {},
    { labels: [1, 2, 3, 4, "a", 6] },
    'At row index 2, the label in "labels" is "a", not a number',
  ],
])("refuses %j %j", (changes, options, message) => {
  expect(() => DMatrix.csr({ ...entries, ...changes }, { columns: 3, ...options })).toThrow(
    message,
  );
});

test("named columns in another order stay sparse", () => {
  const { schema } = DMatrix.dense([], { rows: 0, columns: 2, featureNames: ["c", "a"] });
  const data = conform(
    DMatrix.csr(entries, { columns: 3, featureNames: ["a", "b", "c"] }),
    schema,
    { absent: "zero" },
  );
  expect(data.values).toMatchObject({
    offsets: Uint32Array.of(0, 2, 2, 2),
    indices: Uint32Array.of(0, 1),
    values: Float32Array.of(5, 7),
  });
});
