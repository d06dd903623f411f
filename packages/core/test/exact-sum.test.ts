import fc from "fast-check";
import { expect, test } from "vitest";
import { singleProcess } from "../src/processes/collective.js";
import { ExactSum } from "../src/processes/exact-sum.js";

const sumOf = (values) => new ExactSum().addAll(values.length, (i) => values[i]);
const total = (values) => sumOf(values).total(singleProcess);
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("two terms give the correctly rounded sum, whatever cancels around them", () =>
  fc.assert(
    fc.asyncProperty(finite, finite, fc.array(finite), async (a, b, noise) => {
      expect(await total([...noise, a, ...noise.map((x) => -x), b])).toBe(a + b + 0);
    }),
    { numRuns: 500 },
  ));

test("stays exact over millions of terms", async () => {
  const count = 3 * 2 ** 20 + 5;
  const term = 2 ** 53 - 1;
  expect(await new ExactSum().addAll(count, () => term).total(singleProcess)).toBe(
    Number(BigInt(term) * BigInt(count)),
  );
});

test("two processes get the total of one", () =>
  fc.assert(
    fc.asyncProperty(fc.array(finite), fc.array(finite), async (mine, theirs) => {
      const sent = [];
      await sumOf(theirs).total({
        ...singleProcess,
        size: 2,
        allReduce: async (values) => void sent.push(...values),
      });
      const allReduce = async (values) => values.set(values.map((value, i) => value + sent[i]));
      expect(await sumOf(mine).total({ ...singleProcess, size: 2, allReduce })).toBe(
        await total([...theirs, ...mine]),
      );
    }),
  ));

test("an array's terms add up as they do one by one", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.double()), async (terms) => {
      const sum = new ExactSum();
      sum.addArray(Float64Array.of(1, ...terms).subarray(1));
      expect(await sum.total(singleProcess)).toBe(await total(terms));
    }),
  ));

test("infinities and NaN behave as in ordinary addition", async () => {
  const cases = [[1, Infinity], [-Infinity, 1], [Infinity, -Infinity], [NaN, 1], []];
  expect(await Promise.all(cases.map(total))).toEqual([Infinity, -Infinity, NaN, NaN, 0]);
});

test("a weighted column gives the sum of its terms", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 }),
      fc.constantFrom(0, 1, 4096, 9000),
      fc.nat(2),
      fc.boolean(),
      async (pool, rows, column, weighted) => {
        const values = Float32Array.from({ length: 3 * rows }, (_, at) => pool[at % pool.length]);
        const weights = Float32Array.from({ length: rows }, (_, row) => (row % 7) / 3);
        const sum = new ExactSum().addColumn(values, column, 3, weighted ? weights : undefined);
        const terms = [...weights].map((w, row) => (weighted ? w : 1) * values[3 * row + column]);
        expect(await sum.total(singleProcess)).toBe(await total(terms));
      },
    ),
  ));
