// Features that float32 would merge.
import fc from "fast-check";
import { expect, test } from "vitest";
import { DMatrix } from "../src/index.js";
import { encoded, matrixFor, quiet, range } from "./matrices.js";

test("any few different numbers stay apart and in order", () => {
  const cluster = fc.tuple(
    fc.integer({ min: -1e6, max: 1e6 }),
    fc.uniqueArray(fc.nat(500), { minLength: 1, maxLength: 20 }),
  );
  fc.assert(
    fc.property(fc.array(cluster, { minLength: 1, maxLength: 5 }), (clusters) => {
      const distinct = [
        ...new Set(clusters.flatMap(([far, near]) => near.map((n) => far * 1e9 + n))),
      ].sort((a, b) => a - b);
      const x = [...distinct, ...distinct];
      const { values } = DMatrix.fromTable({ x }, quiet);
      for (let row = 1; row < distinct.length; row++)
        expect(values[row]).toBeGreaterThan(values[row - 1]);
    }),
    { seed: 1 },
  );
});

test("numbers that the bins would not keep apart, or that differ by rounding alone, need none", () => {
  for (const x of [
    range(5000, (n) => 1.7e9 + 30 * n),
    range(40, (n) => (n % 2 ? 0.3 : 0.1 + 0.2)),
    range(200, (n) => Math.sin(n)),
  ])
    expect(DMatrix.fromTable({ x }).schema.features).toEqual([{ name: "x" }]);
});

test.each([
  ["differences", (row) => 100 + row + 0.1 * (row % 5) - (100 + row)],
  ["copies in float32", (row) => (row % 2 ? Math.fround : Number)(0.1 * (row % 5))],
])("errors of arithmetic in %s need no origin", (_, make) => {
  const { schema } = matrixFor({ x: range(200, make), y: range(200, (row) => row % 5) });
  expect(schema.features).toEqual([{ name: "x" }]);
});

test("sparse data is refused by a schema that needs more digits than it keeps", () => {
  const { schema } = DMatrix.dense(
    range(20, (row) => [1.7e9 + row]),
    quiet,
  );
  const sparse = DMatrix.csr(
    { offsets: [0, 1], indices: [0], values: [1.7e9 + 17] },
    { columns: 1 },
  );
  expect(() => encoded(schema, sparse)).toThrow(
    expect.objectContaining({ code: "UNSUPPORTED", columns: ["f0"] }),
  );
});
