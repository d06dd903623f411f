import fc from "fast-check";
import { expect, test } from "vitest";
import { Outcomes } from "../src/report/sections/classes/outcomes.js";

const row = fc.record({
  score: fc.integer({ min: 0, max: 16 }).map((sixteenths) => sixteenths / 16),
  truth: fc.integer({ min: 0, max: 1 }),
  weight: fc.integer({ min: 1, max: 4 }),
});
const tables = fc
  .array(row, { minLength: 2, maxLength: 80, size: "max" })
  .filter((rows) => new Set(rows.map(({ truth }) => truth)).size === 2);

const total = (rows, of = () => 1) => rows.reduce((sum, own) => sum + own.weight * of(own), 0);
const mean = (rows, of) => total(rows, of) / total(rows);

test("the curves' figures are their definitions, with ties and weights", () => {
  fc.assert(
    fc.property(tables, (rows) => {
      const column = (name) => Float32Array.from(rows, (own) => own[name]);
      const outcomes = new Outcomes(column("score"), column("truth"), column("weight"));
      const [negatives, positives] = [0, 1].map((own) => rows.filter(({ truth }) => truth === own));
      const from = (least) => rows.filter(({ score }) => score >= least);
      const precisionAt = ({ score }) => mean(from(score), ({ truth }) => truth);

      const outranked = (own) =>
        mean(negatives, ({ score }) => (1 + Math.sign(own.score - score)) / 2);
      expect(outcomes.auc()).toBeCloseTo(mean(positives, outranked), 12);
      expect(outcomes.averagePrecision()).toBeCloseTo(mean(positives, precisionAt), 12);
      expect(outcomes.liftAt(total(from(rows[0].score)) / total(rows))).toBeCloseTo(
        precisionAt(rows[0]) / precisionAt({ score: 0 }),
        12,
      );
    }),
    { numRuns: 50 },
  );
});

test("calibration gives each tenth's mean probability and share, and joins small bins", () => {
  const bins = [
    [0.125, 40, 10],
    [0.5, 20, 5],
    [0.75, 5, 5],
    [1, 15, 12],
  ];
  const scores = bins.flatMap(([chance, rows]) => Array(rows).fill(chance));
  const truths = bins.flatMap(([, rows, hits]) =>
    Array.from({ length: rows }, (_, i) => +(i < hits)),
  );
  expect(new Outcomes(Float32Array.from(scores), truths).calibration()).toEqual([
    [0.125, 0.25],
    [0.55, 0.4],
    [1, 0.8],
  ]);
});
