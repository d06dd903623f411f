import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { auc, averagePrecision, logloss, mlogloss, ndcg, precision } from "../src/index.js";

const rowsOf = (prediction, label) =>
  fc.array(fc.record({ prediction, label }), { minLength: 1, maxLength: 60, size: "max" });
const score = fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(0, -0, 0.5, 1));
const hard = fc.constantFrom(0, 1);

function setOf(rows, more = {}) {
  const predictions = Float32Array.from(rows, (row) => row.prediction);
  const labels = Float32Array.from(rows, (row) => row.label);
  return { predictions, labels, outputs: 1, targets: 1, ...more };
}

/** The second result, after one for other predictions. */
const onThreads = (own, set) =>
  withExecutor({ threads: 1 }, async (executor) => {
    const predictions = executor.arena.allocate(Float32Array, set.predictions.length);
    const run = own.onThreads({ ...set, predictions }, executor);
    await run?.();
    predictions.set(set.predictions);
    const result = await run?.();
    return result instanceof Float64Array ? result.slice() : result;
  });

test("auc on threads equals its function", () =>
  fc.assert(
    fc.asyncProperty(rowsOf(score, hard), async (rows) => {
      expect(await onThreads(auc.evaluate, setOf(rows))).toBe(auc.evaluate(setOf(rows)));
    }),
  ));

test("logloss on threads equals its function", () => {
  const probability = fc.integer({ min: 0, max: 1e7 }).map((n) => n / 1e7);
  return fc.assert(
    fc.asyncProperty(rowsOf(fc.oneof(score, probability), hard), async (rows) => {
      const losses = new Float64Array(rows.length);
      logloss.losses(setOf(rows), losses);
      expect(await onThreads(logloss.losses, setOf(rows))).toEqual(losses);
    }),
  );
});

test("mlogloss on threads equals its function", () => {
  const outputs = 3;
  const probability = fc.oneof(fc.float({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0, 1));
  const row = fc.array(probability, { minLength: outputs, maxLength: outputs });
  return fc.assert(
    fc.asyncProperty(rowsOf(row, fc.nat(outputs - 1)), async (rows) => {
      const predictions = Float32Array.from(rows.flatMap(({ prediction }) => prediction));
      const set = setOf(rows, { predictions, outputs });
      const losses = new Float64Array(rows.length);
      mlogloss.losses(set, losses);
      // The sign of a zero loss does not reach the sum.
      expect(await onThreads(mlogloss.losses, set)).toEqual(losses.map((loss) => loss + 0));
    }),
  );
});

test.each([
  [ndcg(), fc.nat(4)],
  [averagePrecision({ k: 5 }), hard],
  [precision({ k: 0 }), hard],
])("ranking metric %# on threads equals its function", (metric, label) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(rowsOf(score, label), { minLength: 1, maxLength: 3 }),
      async (lists) => {
        const groups = new Uint32Array(lists.length + 1);
        for (const [i, rows] of lists.entries()) groups[i + 1] = groups[i] + rows.length;
        const weights = Float32Array.from(lists.flatMap((rows) => rows.map(() => rows.length / 7)));
        const set = setOf(lists.flat(), { groups, weights });
        expect(await onThreads(metric.evaluate, set)).toBe(metric.evaluate(set));
      },
    ),
    { numRuns: 40 },
  ),
);

test("soft labels, and auc's weights, are left to script", async () => {
  const soft = setOf([{ prediction: 0.5, label: 0.25 }]);
  const weighted = setOf([{ prediction: 0.5, label: 1 }], { weights: Float32Array.of(2) });
  expect(await onThreads(logloss.losses, soft)).toBeUndefined();
  expect(await onThreads(auc.evaluate, soft)).toBeUndefined();
  expect(await onThreads(auc.evaluate, weighted)).toBeUndefined();
});
