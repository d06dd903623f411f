import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { logistic, softmax, squaredError } from "../src/index.js";

const logSumExp = (margins) => Math.log(margins.reduce((sum, m) => sum + Math.exp(m), 0));
const real = (limit) =>
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => Math.fround((n * limit) / 1e6));
const classIndex = (classes) => fc.integer({ min: 0, max: classes - 1 });
const crossEntropy = (margins, y) => logSumExp(margins) - margins[y];

function derive(objective, rows) {
  const margins = Float32Array.from(rows.flatMap((row) => row.margins));
  const out = { grad: new Float32Array(margins.length), hess: new Float32Array(margins.length) };
  const labels = Float32Array.from(rows, (row) => row.label);
  objective.gradients({ margins, labels, outputs: Number(objective.outputs) || 1, offset: 0 }, out);
  return out;
}

describe.each([
  ["squared error", squaredError, real(10), ([m], y) => (m - y) ** 2 / 2, 1],
  ["logistic", logistic, fc.constantFrom(0, 1, 0.25), ([m], y) => logSumExp([0, m]) - y * m, 1],
  // XGBoost doubles softmax's second derivative.
  ["softmax of 2", softmax(2), classIndex(2), crossEntropy, 2],
  ["softmax of 7", softmax(7), classIndex(7), crossEntropy, 2],
])("%s", (_, objective, label, loss, hessianFactor) => {
  const outputs = Number(objective.outputs) || 1;
  const rowOf = (margin) =>
    fc.record({
      label,
      margins: fc.array(margin, { minLength: outputs, maxLength: outputs }),
      weight: real(3).map(Math.abs),
    });

  test("has the derivatives of its loss", () => {
    const step = 1e-3;
    fc.assert(
      fc.property(rowOf(real(6)), (row) => {
        const { grad, hess } = derive(objective, [row]);
        for (let k = 0; k < outputs; k++) {
          const at = (shift) => loss(row.margins.with(k, row.margins[k] + shift), row.label);
          expect(grad[k]).toBeCloseTo((at(step) - at(-step)) / (2 * step), 5);
          expect(hess[k]).toBeCloseTo(
            (hessianFactor * (at(step) - 2 * at(0) + at(-step))) / step ** 2,
            5,
          );
        }
      }),
    );
  });

  test("has a kernel that equals its function bit for bit, even at extreme margins", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(rowOf(fc.oneof(real(4), real(120), real(1e30))), {
          minLength: 1,
          maxLength: 70,
          size: "max",
        }),
        fc.boolean(),
        (rows, weighted) =>
          withExecutor({ threads: 1 }, async (executor) => {
            const place = (values) => {
              const array = executor.arena.allocate(Float32Array, values.length);
              array.set(values);
              return array.byteOffset;
            };
            const plane = 2 * (rows.length + 4);
            const pairs = executor.arena.allocate(Float32Array, plane * outputs);
            const margins = place(rows.flatMap((row) => row.margins));
            const labels = place(rows.map((row) => row.label));
            const weights = weighted ? place(rows.map((row) => row.weight)) : 0;
            const peaks = executor.arena.allocate(Float32Array, 2 * outputs);
            await executor.run(
              objective.gradients.kernel,
              [
                {
                  margins,
                  labels,
                  weights,
                  pairs: pairs.byteOffset,
                  planeBytes: 4 * plane,
                  rows: rows.length,
                  outputs,
                  peaks: peaks.byteOffset,
                },
              ],
              0,
            );

            const { grad, hess } = derive(objective, rows);
            const expected = [];
            const actual = [];
            for (let i = 0; i < grad.length; i++) {
              const row = Math.floor(i / outputs);
              const at = (i % outputs) * plane + 2 * row;
              expected.push(
                ...[grad[i], hess[i]].map((value) =>
                  Math.fround(value * (weighted ? rows[row].weight : 1)),
                ),
              );
              actual.push(pairs[at], pairs[at + 1]);
            }
            expect(actual).toEqual(expected);
            const largest = new Float32Array(2 * outputs);
            expected.forEach((value, i) => {
              largest[i % largest.length] = Math.max(largest[i % largest.length], Math.abs(value));
            });
            expect([...peaks]).toEqual([...largest]);
          }),
      ),
    ));
});

test("softmax needs at least two classes", () => {
  expect(() => softmax(1)).toThrow("classes must be an integer from 2 to 10000, but it is 1");
  expect(() => softmax()).toThrow("classes must be an integer");
});
