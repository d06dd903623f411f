import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseCuts } from "../src/cuts/cuts.js";
import { survey } from "../src/cuts/survey.js";
import { FULL_CEILING, mergeSketches } from "../src/cuts/value-sketch.js";
import { randomStream, withRows } from "./setup.js";

const { fround } = Math;
const binningOf = async (column, maxBin, options = {}) =>
  (
    await withRows({ columns: [column], ...options }, (data, context) =>
      chooseCuts(data, maxBin, context),
    )
  )[0];

/** Sorts, caps each value at one bin's weight, and cuts where the middle of a value enters a new bin. */
function plainQuantiles(column, weights, bins) {
  const totals = new Map();
  for (const [row, value] of column.entries())
    totals.set(value, (totals.get(value) ?? 0) + weights[row]);
  const values = [...totals.keys()].sort((a, b) => a - b);
  const heaviest = [...totals.values()].sort((a, b) => b - a);
  const capOf = (heavy) =>
    heaviest.slice(heavy).reduce((sum, weight) => sum + weight) / (bins - heavy);
  const cap = capOf(heaviest.findIndex((weight, heavy) => weight <= capOf(heavy)));
  let below = 0;
  const binOf = values.map((value) => {
    const weight = Math.min(cap, totals.get(value));
    const middle = below + weight / 2;
    below += weight;
    return Math.floor(middle / cap);
  });
  return values.filter((_, i) => binOf[i] > binOf[i - 1]);
}

test("values that fit give XGBoost's cuts: all but the smallest, then one above the largest", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(fc.float({ noDefaultInfinity: true }), fc.constantFrom(0, -0, NaN)), {
        minLength: 1,
        maxLength: 60,
      }),
      async (column) => {
        const distinct = [...new Set(column.filter((x) => !Number.isNaN(x)))].sort((a, b) => a - b);
        const last = distinct.slice(-1).map((x) => fround(x + fround(Math.abs(x) + fround(1e-5))));
        const { cuts, hasMissing } = await binningOf(column, Math.max(2, distinct.length), {
          batchRows: 7,
        });
        expect([[...cuts], hasMissing]).toEqual([
          [...distinct.slice(1), ...last],
          column.includes(NaN),
        ]);
      },
    ),
  ));

test("more values give the plain twin's weighted quantiles", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 2, max: 40 }), async (seed, maxBin) => {
      const draw = randomStream(seed);
      const column = Array.from({ length: 900 }, () =>
        draw() < 0.3 ? 0 : fround(Math.round(300 * draw()) / 7 - 20),
      );
      const weights = Float32Array.from(column, () => (draw() < 0.002 ? 1e9 : 0.1 + draw()));
      const { cuts } = await binningOf(column, maxBin, { weights });
      expect([...cuts].slice(0, -1)).toEqual(plainQuantiles(column, weights, maxBin));
    }),
    { numRuns: 60 },
  ));

test("a sample of many rows gives bins of nearly equal weight, however the rows arrive", async () => {
  const rows = 400_000;
  const column = Float32Array.from({ length: rows }, (_, row) => row);
  const { cuts } = await binningOf(column, 256);
  expect(cuts).toHaveLength(256);
  for (let bin = 0; bin < 255; bin++)
    expect(Math.abs(cuts[bin] / rows - (bin + 1) / 256)).toBeLessThan(0.004);
  expect((await binningOf(column, 256, { threads: 3, batchRows: 999 })).cuts).toEqual(cuts);
});

test("a value too rare for the sample is still found when all fit", async () => {
  const column = new Float32Array(600_000);
  for (let value = 1; value < 20; value++) column[value * 30_001] = value;
  expect((await binningOf(column, 20)).bins).toBe(20);
});

test("with missing values, 256 bins become 255 only when quantiles are needed", async () => {
  const column = (count) => [NaN, ...Array(count).keys()];
  expect([
    (await binningOf(column(256), 256)).bins,
    (await binningOf(column(2000), 256)).bins,
  ]).toEqual([256, 255]);
});

test.each([NaN, 0])("a feature that is nearly always %d still gets all its bins", async (usual) => {
  const rare = 600;
  const column = new Float32Array(1000 * rare).fill(usual);
  for (let value = 0; value < rare; value++) column[1000 * ((value * 7) % rare)] = value;
  const { cuts } = await binningOf(column, 256);
  expect(cuts.length).toBeGreaterThanOrEqual(255);
  // The row sample alone holds about 130 of the values, and leaves gaps of over 20.
  expect(Math.max(...cuts.slice(1, -1).map((cut, i) => cut - cuts[i]))).toBeLessThan(14);
});

test("the kernel's sketch is the plain one, and so is the merge of its parts'", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.float({ noDefaultInfinity: true }), {
        minLength: 2,
        maxLength: 300,
        size: "max",
      }),
      fc.integer({ min: 2, max: 40 }),
      async (column, maxBin) => {
        const sketchOf = async (values) =>
          (await withRows({ columns: [values] }, (data, context) => survey(data, maxBin, context)))
            .features[0];
        const present = column.filter((x) => !Number.isNaN(x)).map((x) => x + 0);
        const plain = mergeSketches([{ ceiling: FULL_CEILING, values: present }], 2 * maxBin);
        const whole = await sketchOf(column);
        expect([whole.ceiling, whole.values]).toEqual([plain.ceiling, plain.values]);
        const parts = [
          await sketchOf(column.slice(0, 1 + column.length / 3)),
          await sketchOf(column.slice(1)),
        ];
        expect(mergeSketches(parts, 2 * maxBin).values).toEqual(whole.values);
      },
    ),
  ));
