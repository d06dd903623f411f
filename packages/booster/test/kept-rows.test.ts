import { DMatrix, dataOf } from "@gbt/dmatrix";
import { mae, ndcg } from "@gbt/metrics";
import fc from "fast-check";
import { expect, test } from "vitest";
import { marginScorer } from "../src/index.js";
import { keptData, keptRows } from "../src/rows/kept-rows.js";

const dense = (options) => DMatrix.dense([1, 2, 3, 4, 5, 6], { rows: 3, columns: 2, ...options });

test("rows of zero weight vanish, and errors still name the original row", () => {
  const rows = keptRows(
    dataOf(dense({ labels: [7, NaN, 9], weights: [2, 0, 3], baseMargins: [1, 2, 3, 4, 5, 6] })),
  );
  expect([rows.labels, rows.weights, rows.baseMargins].map((array) => [...array])).toEqual([
    [7, 9],
    [2, 3],
    [1, 2, 5, 6],
  ]);
  expect(Array.from(rows.batches(1), (batch) => [...batch])).toEqual([
    [1, 2],
    [5, 6],
  ]);
  expect(rows.place(1)).toBe("row index 2");
});

test("kept rows are grouped by first appearance, with all that they carry", () => {
  const row = fc.record({ group: fc.constantFrom("b", "a", 7), weight: fc.constantFrom(0, 1, 2) });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.boolean(), (rows, sparse) => {
      const ids = [...rows.keys()];
      const options = {
        columns: 1,
        labels: ids.flatMap((id) => [id, -id - 1]),
        groups: rows.map(({ group }) => group),
        weights: rows.map(({ weight }) => weight),
      };
      const matrix = sparse
        ? DMatrix.csr(
            { offsets: [...ids, ids.length], indices: ids.map(() => 0), values: ids },
            options,
          )
        : DMatrix.dense(ids, { ...options, rows: ids.length });
      const kept = keptRows(dataOf(matrix));
      const used = ids.filter((id) => rows[id].weight > 0);
      const groups = [...new Set(used.map((id) => rows[id].group))].map((group) =>
        used.filter((id) => rows[id].group === group),
      );
      const expected = groups.flat();
      const values = [];
      for (const batch of kept.batches(3)) values.push(...batch);
      expect(values).toEqual(expected);
      expect(keptData(dataOf(matrix)).labels).toEqual(kept.labels);
      expect([...kept.labels]).toEqual(expected.flatMap((id) => [id, -id - 1]));
      expect(expected.map((_, i) => kept.place(i))).toEqual(
        expected.map((id) => `row index ${id}`),
      );
      expect(groups.map((_, i) => kept.groups[i + 1] - kept.groups[i])).toEqual(
        groups.map(({ length }) => length),
      );
    }),
  );
});

const shapeOf = ({ schema }) => ({ link: "identity", outputs: 1, schema });

test("margins are scored in the data's own order, whatever its groups and weights", async () => {
  const data = dataOf(
    DMatrix.dense([[0], [0], [0], [0], [0]], {
      labels: [1, 0, 9, 0, 1],
      groups: ["a", "b", "a", "a", "b"],
      weights: [1, 1, 0, 1, 1],
    }),
  );
  const score = marginScorer(data, [mae, ndcg()], shapeOf(data));
  // The first group is in order, and the second is not.
  expect(await score(Float32Array.of(3, 2, 100, 1, 1))).toEqual([
    (2 + 2 + 1 + 0) / 4,
    expect.closeTo((1 + 1 / Math.log2(3)) / 2, 12),
  ]);
  await expect(score(new Float32Array(4))).rejects.toThrow("has 5 rows and the model 1 output");
});

test("exact scores keep the digits that float32 would drop", async () => {
  const labels = [2 ** 40 + 1, 2 ** 40 + 2, 2 ** 40 + 6];
  const data = dataOf(dense({ labels }));
  const score = marginScorer(data, [mae], shapeOf(data), { exact: true });
  expect(await score(new Float64Array(3).fill(2 ** 40))).toEqual([3]);
});

test("rows that all weigh nothing are refused by the name given", () => {
  const data = dataOf(dense({ labels: [1, 2, 3], weights: [0, 0, 0] }));
  expect(() => marginScorer(data, [mae], shapeOf(data), { name: "March" })).toThrow(
    "March has a total weight of zero",
  );
});
