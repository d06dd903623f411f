import { DMatrix, dataOf } from "@gbt/dmatrix";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RowHashes } from "../src/checks/row-hashes.js";
import { calibratedMargins, calibrationOf } from "../src/decisions/calibration.js";
import { bestThreshold, CRITERIA, confusionAt, leastCost } from "../src/decisions/threshold.js";

const all = (count) => Uint32Array.from(Array(count).keys());

test("hashing finds the rows that comparing every pair does, dense or sparse", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(2), fc.nat(2), fc.nat(1)), { minLength: 1, maxLength: 60 }),
      (cells) => {
        const labels = cells.map(([, , label]) => label);
        const entries = cells.map((row) => [0, 1].filter((column) => row[column] > 0));
        const offsets = [0];
        for (const own of entries) offsets.push(offsets.at(-1) + own.length);
        const values = entries.flatMap((own, row) => own.map((column) => cells[row][column]));
        for (const matrix of [
          DMatrix.dense(
            cells.map((row) => row.slice(0, 2)),
            { labels },
          ),
          DMatrix.csr({ offsets, indices: entries.flat(), values }, { columns: 2, labels }),
        ])
          for (const width of [2, 3]) {
            const texts = cells.map((row) => String(row.slice(0, width)));
            const firsts = new RowHashes(dataOf(matrix)).firstEqual(all(cells.length), width === 3);
            expect([...firsts]).toEqual(texts.map((text) => texts.indexOf(text)));
          }
      },
    ),
  ));

test("no threshold scores better than the chosen one", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(19), fc.boolean(), fc.integer({ min: 1, max: 4 })), {
        minLength: 1,
        maxLength: 40,
      }),
      fc.constantFrom(CRITERIA.f1, CRITERIA.accuracy, leastCost(1, 5)),
      (rows, criterion) => {
        const outcomes = {
          chances: Float32Array.from(rows, ([step]) => step / 20),
          positives: Float64Array.from(rows, ([, is, weight]) => is * weight),
          negatives: Float64Array.from(rows, ([, is, weight]) => !is * weight),
        };
        const scoreAt = (threshold) => criterion(confusionAt(outcomes, threshold)) + 0;
        expect(scoreAt(bestThreshold(outcomes, criterion))).toBe(
          Math.max(...Array.from(all(21), (step) => scoreAt(step / 20))),
        );
      },
    ),
  ));

test.each([1, 3])(
  "calibration of %d outputs recovers the margins that the labels came from",
  (outputs) => {
    const rows = 6000;
    const draws = fc
      .sample(fc.noBias(fc.nat(9999)), { numRuns: rows * (outputs + 1), seed: 1 })
      .map((draw) => draw / 1e4);
    const truth = Float32Array.from(draws.slice(rows), (draw) => 4 * draw - 2);
    const chancesOf = (margins, row) => {
      const powers = [
        ...(outputs === 1 ? [0] : []),
        ...margins.subarray(row * outputs, (row + 1) * outputs),
      ].map(Math.exp);
      return powers.map((power) => power / powers.reduce((sum, own) => sum + own));
    };
    const labels = Float32Array.from(all(rows), (row) => {
      let passed = 0;
      return chancesOf(truth, row).findIndex((chance) => {
        passed += chance;
        return draws[row] < passed;
      });
    });
    const margins = truth.map((margin, at) => margin / 2 + (at % outputs === 0 ? 3 : 0));
    const predicted = { heldOut: { labels }, shape: { outputs }, margins };
    const calibration = calibrationOf(predicted, all(rows));
    expect(calibration.scale).toBeCloseTo(2, 0.7);
    const mended = calibratedMargins(predicted, calibration);
    for (let row = 0; row < 20; row++)
      expect(chancesOf(mended, row)).toEqual(
        chancesOf(truth, row).map((chance) => expect.closeTo(chance, 1.2)),
      );
  },
);
