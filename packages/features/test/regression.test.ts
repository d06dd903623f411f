import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shortened } from "../src/digits.js";
import { LANES } from "../src/linear/layout.js";
import { minimise } from "../src/linear/minimise.js";
import { regress } from "../src/linear/regression.js";
import { rowLosses } from "../src/linear/row-losses.js";

const TERMS = 4;
const number = (most) => fc.integer({ min: -100 * most, max: 100 * most }).map((x) => x / 100);
const row = fc.record({
  terms: fc.array(fc.tuple(fc.nat(TERMS - 1), number(2).map(Math.fround)), { maxLength: 5 }),
  label: fc.nat(5),
  weights: fc.array(fc.nat(3), { minLength: LANES, maxLength: LANES }),
});
const kinds = fc.record({ width: fc.integer({ min: 1, max: 3 }), areChances: fc.boolean() });

function problemOf(rows, { width, areChances }) {
  const offsets = [0];
  for (const { terms } of rows) offsets.push(offsets.at(-1) + terms.length);
  const all = rows.flatMap(({ terms }) => terms);
  const labels = rows.map(({ label }) =>
    Array.from({ length: width }, (_, k) =>
      areChances ? +(label % Math.max(2, width) === k) : label - k,
    ),
  );
  const means = Array(width).fill(areChances ? 0.25 : 0);
  return {
    examples: {
      width,
      areChances,
      means,
      targets: Float64Array.from(labels.flat(), (y) => y - means[0]),
    },
    terms: {
      keys: [...Array(TERMS).keys()],
      offsets: Uint32Array.from(offsets),
      indices: Uint32Array.from(all, ([index]) => index),
      factors: Float32Array.from(all, ([, factor]) => factor),
    },
    /** The kernel's plain twin. */
    lossAt(point, weightOf) {
      let total = 0;
      for (const [at, { terms }] of rows.entries()) {
        const y = labels[at];
        const scores = y.map((_, k) =>
          terms.reduce((sum, [i, x]) => sum + x * point[i * width + k], point[TERMS * width + k]),
        );
        const sum = (term) => scores.reduce((all, score, k) => all + term(score, y[k]), 0);
        const loss = areChances
          ? Math.log(+(width === 1) + sum(Math.exp)) - sum((score, label) => score * label)
          : sum((score, label) => (score - label) ** 2 / 2);
        total += weightOf(at) * loss;
      }
      return total;
    },
  };
}

const slopesOf = (lossAt, point) =>
  point.map(
    (x, at) => (lossAt(point.with(at, x + 1e-5)) - lossAt(point.with(at, x - 1e-5))) / 2e-5,
  );

test("each lane has its own rows' loss, and its derivatives", async () => {
  const size = LANES * 3 * (TERMS + 1);
  const points = fc.array(number(3), { minLength: size, maxLength: size });
  await fc.assert(
    fc.asyncProperty(fc.array(row), kinds, points, (rows, kind, drawn) =>
      withExecutor({ threads: 1 }, async (executor) => {
        const { examples, terms, lossAt } = problemOf(rows, kind);
        const losses = rowLosses(examples, terms, Uint32Array.from(rows.keys()), executor);
        losses.weights.set(drawn.slice(0, losses.weights.length));
        losses.rowWeights.set(rows.flatMap(({ weights }) => weights));
        await losses.add();
        for (let lane = 0; lane < LANES; lane++) {
          const ofLane = (all) => [...all].filter((_, at) => at % LANES === lane);
          const plain = (point) => lossAt(point, (at) => rows[at].weights[lane]);
          expect(losses.loss[lane]).toBeCloseTo(plain(ofLane(losses.weights)), 8);
          expect(ofLane(losses.gradient)).toEqual(
            slopesOf(plain, ofLane(losses.weights)).map((slope) => expect.closeTo(slope, 4)),
          );
        }
      }),
    ),
    { numRuns: 50 },
  );
});

test("a fold's weights are the same alone or beside another's, whatever its own labels", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 4 }), kinds, async (rows, kind) => {
      const folds = Uint8Array.from(rows.keys(), (at) => at % 3);
      const solve = (own, leftOut) => {
        const { examples, terms } = problemOf(own, kind);
        const weights = new Float64Array(rows.length).fill(1);
        return regress({ ...examples, folds, weights }, terms, { numbers: 1, classes: 1 }, leftOut);
      };
      const changed = rows.map((own, at) => ({ ...own, label: own.label + +(folds[at] === 1) }));
      expect((await solve(rows, [0, 1, 2]))[1]).toEqual((await solve(changed, [1]))[0]);
    }),
    { numRuns: 30 },
  );
});

test("minimise finds the bottom of Rosenbrock's valley", () => {
  const search = minimise({ scales: Float64Array.of(1, 1), steps: 100, tolerance: 1e-14 });
  let state = search.next();
  while (!state.done) {
    const [x, y] = state.value.point;
    state.value.gradient.set([2 * (x - 1) - 40 * x * (y - x * x), 20 * (y - x * x)]);
    state = search.next((1 - x) ** 2 + 10 * (y - x * x) ** 2);
  }
  expect([...state.value]).toEqual([expect.closeTo(1, 4), expect.closeTo(1, 4)]);
});

test("a shortened number is within its fifth digit, and has no more", () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-15, max: 99_999, noNaN: true }), (size) => {
      expect(shortened(-size)).toBe(Number(shortened(-size).toPrecision(5)));
      expect(Math.abs(shortened(size) / size - 1)).toBeLessThan(5.01e-5);
    }),
  );
  expect([0, -0, 1e-30, 123_456.7].map(shortened)).toEqual([0, 0, 1e-30, 123_457]);
});
