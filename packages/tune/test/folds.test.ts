import { DMatrix } from "@gbt/dmatrix";
import { dataOf, keptRows } from "@gbt/dmatrix/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { foldData, foldsOf } from "../src/folds.js";

const ids = fc
  .array(fc.nat(11), { minLength: 60, maxLength: 150, size: "max" })
  .map((list) => [...Array(12).keys(), ...list]);
const counts = fc.integer({ min: 2, max: 5 });

/** The feature is the row's number, and so is its label unless given. */
function divided(values, options, request) {
  const data = dataOf(
    DMatrix.dense(values, {
      rows: values.length,
      columns: 1,
      labels: values.map((_, row) => row),
      ...options,
    }),
  );
  const folds = foldsOf(data, { seed: 0, ...request });
  return Array.from({ length: folds.count }, (_, fold) =>
    foldData(data, folds, fold).map(({ weights }) =>
      [...weights.keys()].filter((row) => weights[row] > 0),
    ),
  );
}
const spread = (numbers) => Math.max(...numbers) - Math.min(...numbers);

test("plain folds score each row of positive weight once, evenly, and train on the rest", () =>
  fc.assert(
    fc.property(ids, counts, fc.nat(), (weights, folds, seed) => {
      const all = [...weights.keys()].filter((row) => weights[row] > 0);
      const parts = divided(weights, { weights }, { folds, seed });
      const ascending = (rows) => rows.flat().sort((a, b) => a - b);
      expect(ascending(parts.map(([, scored]) => scored))).toEqual(all);
      for (const both of parts) expect(ascending(both)).toEqual(all);
      expect(spread(parts.map(([, scored]) => scored.length))).toBeLessThan(2);
    }),
  ));

test("stratified folds share out each class evenly", () =>
  fc.assert(
    fc.property(ids, counts, (labels, folds) => {
      const parts = divided(labels, { labels: labels.map(String) }, { folds });
      for (let label = 0; label < 12; label++)
        expect(
          spread(parts.map(([, scored]) => scored.filter((row) => labels[row] === label).length)),
        ).toBeLessThan(2);
    }),
  ));

test("grouped folds never divide a group", () =>
  fc.assert(
    fc.property(ids, counts, (groups, folds) => {
      for (const [training, scored] of divided(groups, { groups }, { folds })) {
        expect(scored.length).toBeGreaterThan(0);
        expect(
          scored.filter((row) => training.some((other) => groups[other] === groups[row])),
        ).toEqual([]);
      }
    }),
  ));

test("time-ordered folds train on all that came strictly before", () =>
  fc.assert(
    fc.property(ids, fc.integer({ min: 2, max: 3 }), (times, folds) => {
      for (const [training, scored] of divided(times, {}, { folds, time: "f0" })) {
        const start = Math.min(...scored.map((row) => times[row]));
        expect(training).toEqual([...times.keys()].filter((row) => times[row] < start));
      }
    }),
  ));

test("a group that is held out leaves no empty group behind", () => {
  const data = dataOf(
    DMatrix.dense([1, 2, 3], { rows: 3, columns: 1, labels: [0, 1, 0], groups: [0, 1, 2] }),
  );
  expect([...keptRows({ ...data, weights: Float32Array.of(0, 1, 1) }).groups]).toEqual([0, 1, 2]);
});
