import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawTable, randomStream, trainingRows } from "../src/contract/tables.js";
import { midpoint, SortedColumns } from "../src/internal.js";

test("sorted columns hold each stored value once, by value and then by row", () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        seed: fc.nat(),
        rows: fc.constantFrom(1, 47, 48, 900),
        columns: fc.integer({ min: 1, max: 12 }),
        values: fc.constantFrom(3, 5000),
        absent: fc.constantFrom(undefined, "missing", "zero"),
      }),
      (shape) =>
        withExecutor({ threads: 2 }, async (executor) => {
          const table = drawTable(randomStream(shape.seed, "sorted"), shape);
          const sorted = await SortedColumns.of(trainingRows(table, 0, shape.rows), executor);
          const expected = [...Array(shape.rows).keys()];
          table.columns.forEach((column, feature) => {
            const present = column.filter((value) => !Number.isNaN(value));
            expect([...sorted.valuesOf(feature)]).toEqual([...new Set(present.toSorted())]);
            expect(sorted.hasMissing(feature)).toBe(present.length < shape.rows);
            const rank = (row) => (Number.isNaN(column[row]) ? 1e9 : column[row]);
            const stored = [...column.keys()].filter(
              (row) => rank(row) !== (shape.absent === "zero" ? 0 : 1e9),
            );
            expected.push(...stored.sort((a, b) => rank(a) - rank(b)));
          });
          expect([...sorted.items.filter((_, word) => word % 2)]).toEqual(expected);
        }),
    ),
    { numRuns: 40 },
  ));

test("a midpoint separates any two float32 values", () => {
  const value = fc.float({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(value, value, (a, b) => {
      const [below, above] = [Math.min(a, b), Math.max(a, b)];
      const threshold = midpoint({ below, above });
      expect(below === above || (threshold > below && threshold <= above)).toBe(true);
      expect(midpoint({ below, above: NaN })).toBeGreaterThan(below);
      expect(midpoint({ below: NaN, above })).toBeLessThanOrEqual(above);
    }),
    {
      examples: [
        [1, 1 + 2 ** -23],
        [2 ** 127, 1.5 * 2 ** 127],
        [0, 2 ** -149],
      ],
    },
  );
});
