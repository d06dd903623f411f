// A matrix's rows on their way to the trees.
import { OWN_RULES, readRow } from "@gbt/model";
import { expect, test } from "vitest";
import { DMatrix, dataOf, rowSource, withDerived } from "../src/index.js";
import { RowStage } from "../src/matrices/row-stage.js";
import { quiet, range } from "./matrices.js";

test("derived features follow the columns, and are those of each row alone", () => {
  const rows = range(9, (n) => ({ a: n, b: n % 3 || null, at: new Date(1.7e12 + 4e7 * n) }));
  const data = dataOf(DMatrix.fromTable(rows, quiet));
  const derived = [
    { kind: "ratio", columns: [0, 1] },
    { kind: "hour", columns: [2] },
  ];
  const model = { schema: data.schema, rules: OWN_RULES, derived };
  const { values, schema } = withDerived(data, derived);
  expect([schema.features.length, values[2 * 5 + 3], values[4]]).toEqual([
    5,
    1,
    expect.closeTo(22, 0),
  ]);
  expect([...values]).toEqual(rows.flatMap((row) => [...readRow(model, row).values]));
});

const full = range(7, (row) => range(3, (column) => ((row + column) % 3 ? 10 * row + column : 0)));
const stored = full.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
const csr = {
  offsets: range(8, (row) => stored.slice(0, row).flat().length),
  indices: stored.flat().map(([column]) => column),
  values: stored.flat().map(([, value]) => value),
};

const matrices = [
  ["dense", DMatrix.dense(full)],
  ["sparse", DMatrix.csr(csr, { columns: 3, absent: "zero" })],
];

test.each(matrices)("listed %s rows come in that order", (_, matrix) => {
  const source = rowSource(dataOf(matrix), Uint32Array.of(5, 1, 2));
  expect(Array.from(source.batches(2), (batch) => [...batch])).toEqual([
    [...full[5], ...full[1]],
    full[2],
  ]);
});

test.each(matrices)(
  "%s rows pass through an arena in batches, where a kernel is told to find them",
  (_, matrix) => {
    const memory = new ArrayBuffer(1024);
    const [floats, words] = [new Float32Array(memory), new Uint32Array(memory)];
    let used = 4;
    const arena = {
      allocate(Type, length) {
        used += 4 * length;
        return new Type(memory, used - 4 * length, length);
      },
    };
    const stage = new RowStage(rowSource(dataOf(matrix)), arena, 6);
    const seen = [];
    for (const [first, end] of stage.batches()) {
      for (let row = 0; row < end - first; row++) {
        const { values, offsets, indices, absent } = stage.block(row, row + 1, 0, 1);
        const own = offsets
          ? Array(3).fill(absent)
          : [...floats.subarray(values / 4, values / 4 + 3)];
        for (let entry = words[offsets / 4]; offsets && entry < words[offsets / 4 + 1]; entry++)
          own[words[indices / 4 + entry]] = floats[values / 4 + entry];
        seen.push(own);
      }
    }
    expect(seen).toEqual(full);
  },
);
