import { boost } from "@gbt/booster";
import { DMatrix } from "@gbt/dmatrix";
import { mae, r2, rmse } from "@gbt/metrics";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomParts, studentQuantile } from "../src/comparison/jackknife.js";
import { compare, evaluate } from "../src/index.js";

const training = DMatrix.dense([[0], [1], [2], [3]], { labels: [0, 1, 4, 9] });
const [old, own] = await Promise.all(
  [1, 6].map((rounds) => boost(training, { objective: squaredError, splitFinder: hist(), rounds })),
);

const cells = fc.array(fc.record({ x: fc.nat(3), y: fc.nat(9), w: fc.nat(3), g: fc.nat(5) }), {
  minLength: 1,
  maxLength: 30,
});
const sum = (rows, of) => rows.reduce((total, row) => total + of(row), 0);
const plainRmse = (model, rows) =>
  Math.sqrt(
    sum(rows, ({ x, y, w }) => w * (model.predict([x]) - y) ** 2) / sum(rows, ({ w }) => w),
  );
const COLUMNS = { target: "y", weight: "w", group: "g", onWarning() {} };

test("Student's quantiles are SciPy's", () => {
  const known = { 1: 12.706205, 9: 2.262157, 10: 2.228139, 30: 2.042272, 1000: 1.962339 };
  for (const [degrees, value] of Object.entries(known))
    expect(studentQuantile(Number(degrees))).toBeCloseTo(value, 4);
});

test("units are randomParts into parts of equal size, and not by turns", () => {
  const parts = randomParts(1003, 10);
  const sizes = Array.from({ length: 10 }, (_, part) => parts.filter((at) => at === part).length);
  expect(sizes).toEqual([101, 101, 101, 100, 100, 100, 100, 100, 100, 100]);
  expect(parts.filter((part, unit) => part === unit % 10).length).toBeLessThan(150);
});

test("without kit, each segment scores as its rows do alone", () =>
  fc.assert(
    fc.asyncProperty(cells, async (rows) => {
      const used = rows.filter(({ w }) => w > 0);
      fc.pre(used.length > 0);
      const { scores, segments } = await evaluate(own, rows, {
        ...COLUMNS,
        metrics: rmse,
        by: "x",
      });
      expect(scores.rmse).toBeCloseTo(plainRmse(own, used), 5);
      expect(segments).toEqual(
        [...new Set(used.map(({ x }) => x))].sort().map((value) => {
          const part = used.filter(({ x }) => x === value);
          const scores = { rmse: expect.closeTo(plainRmse(own, part), 5) };
          return { segment: String(value), rows: part.length, scores };
        }),
      );
    }),
    { numRuns: 20 },
  ));

test("the interval is that of leaving out each group in turn, for a mean or a whole metric", () =>
  fc.assert(
    fc.asyncProperty(cells, async (rows) => {
      const used = rows.filter(({ w }) => w > 0);
      const groups = [...new Set(used.map(({ g }) => g))];
      fc.pre(groups.length > 1);
      const differenceOn = (some) => plainRmse(own, some) - plainRmse(old, some);
      const without = groups.map((group) => differenceOn(used.filter(({ g }) => g !== group)));
      const mean = sum(without, Number) / groups.length;
      const variance = sum(without, (one) => (one - mean) ** 2) * (1 - 1 / groups.length);
      const reach = studentQuantile(groups.length - 1) * Math.sqrt(variance);
      const whole = {
        name: "rmse",
        evaluate: ({ predictions, labels, weights = labels.map(() => 1) }) =>
          Math.sqrt(
            sum([...labels.keys()], (at) => weights[at] * (predictions[at] - labels[at]) ** 2) /
              sum(weights, Number),
          ),
      };
      for (const metric of [rmse, whole])
        expect(await compare(old, own, rows, { ...COLUMNS, metric })).toMatchObject({
          observations: groups.length,
          lower: expect.closeTo(differenceOn(used) - reach, 4),
          upper: expect.closeTo(differenceOn(used) + reach, 4),
        });
    }),
    { numRuns: 20 },
  ));

test("the verdict follows the metric's direction, and a model ties with itself", async () => {
  const rows = Array.from({ length: 40 }, (_, row) => [row % 4]);
  const options = { labels: rows.map(([x], row) => x * x + row / 100), require: "better" };
  for (const metric of [mae, r2]) {
    const of = (a, b, more) => compare(a, b, rows, { ...options, metric, ...more });
    expect(await of(old, own)).toMatchObject({ verdict: "better", passed: true });
    expect(await of(own, old, { require: "no-worse" })).toMatchObject({
      verdict: "worse",
      passed: false,
    });
    expect(await of(own, own)).toMatchObject({
      verdict: "tied",
      passed: false,
      lower: 0,
      upper: 0,
    });
    expect(await of(own, own, { require: "no-worse" })).toMatchObject({ passed: true });
  }
  await expect(evaluate(old, training, { metrics: "rmse" })).rejects.toThrow(/@gbt\/metrics/);
  await expect(compare(old, own, training)).rejects.toThrow(/metric needs a metric/);
});
