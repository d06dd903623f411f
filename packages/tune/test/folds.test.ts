import { marginScorer } from "@gbt/booster";
import { DMatrix, dataOf } from "@gbt/dmatrix";
import fc from "fast-check";
import { expect, test } from "vitest";
import { foldData } from "../src/folds/fold-data.js";
import { scoredRows, trainingRows } from "../src/folds/folds.js";
import { examine } from "../src/held-out/examine.js";
import { setupOf } from "../src/held-out/setup.js";
import { usedRows } from "../src/rows/columns.js";

const ids = fc
  .array(fc.nat(11), { minLength: 60, maxLength: 150, size: "max" })
  .map((list) => [...Array(12).keys(), ...list]);
const counts = fc.integer({ min: 2, max: 5 });

const examined = (matrix, { seed, ...request }) =>
  examine(matrix, setupOf({ learner() {}, onWarning() {}, settings: { seed }, ...request }));

/** Each fold's training and scored rows. A row's label is its number, unless given. */
async function divided(values, options, request) {
  const labels = values.map((_, row) => row);
  const matrix = DMatrix.dense(values, { rows: values.length, columns: 1, labels, ...options });
  const { folds, used } = await examined(matrix, request);
  return Array.from({ length: folds.count }, (_, fold) => [
    [...trainingRows(folds, fold, used)],
    [...scoredRows(folds, fold)],
  ]);
}
const spread = (numbers) => Math.max(...numbers) - Math.min(...numbers);

test("plain folds score each row of positive weight once, evenly, and train on the rest", () =>
  fc.assert(
    fc.asyncProperty(ids, counts, fc.nat(), async (weights, folds, seed) => {
      const all = [...weights.keys()].filter((row) => weights[row] > 0);
      const parts = await divided(weights, { weights }, { folds, seed, split: "plain" });
      const ascending = (rows) => rows.flat().sort((a, b) => a - b);
      expect(ascending(parts.map(([, scored]) => scored))).toEqual(all);
      for (const both of parts) expect(ascending(both)).toEqual(all);
      expect(spread(parts.map(([, scored]) => scored.length))).toBeLessThan(2);
    }),
  ));

test("stratified folds share out each class evenly", () =>
  fc.assert(
    fc.asyncProperty(ids, counts, async (labels, folds) => {
      const parts = await divided(
        labels,
        { labels: labels.map(String) },
        { folds, split: "stratified" },
      );
      for (let label = 0; label < 12; label++)
        expect(
          spread(parts.map(([, scored]) => scored.filter((row) => labels[row] === label).length)),
        ).toBeLessThan(2);
    }),
  ));

test("grouped folds never divide a group", () =>
  fc.assert(
    fc.asyncProperty(ids, counts, async (groups, folds) => {
      for (const [training, scored] of await divided(groups, { groups }, { folds })) {
        expect(scored.length).toBeGreaterThan(0);
        expect(
          scored.filter((row) => training.some((other) => groups[other] === groups[row])),
        ).toEqual([]);
      }
    }),
  ));

test("grouped folds each get a group of the rare class", async () => {
  const groups = Array.from({ length: 200 }, (_, row) => row >> 2);
  const labels = groups.map((group, row) => (group % 10 === 0 && row % 4 === 0 ? "rare" : "usual"));
  for (const [, scored] of await divided(groups, { groups, labels }, {}))
    expect(scored.filter((row) => labels[row] === "rare")).toHaveLength(1);
});

test("folds in time train on all that came more than the gap before", () =>
  fc.assert(
    fc.asyncProperty(
      ids,
      fc.integer({ min: 2, max: 3 }),
      fc.constantFrom(0, 0.5),
      async (times, folds, gap) => {
        const parts = await divided(times, {}, { folds, time: "f0", gap });
        expect(parts).toHaveLength(folds);
        for (const [training, scored] of parts) {
          const start = Math.min(...scored.map((row) => times[row]));
          expect(training).toEqual([...times.keys()].filter((row) => times[row] < start - gap));
        }
      },
    ),
  ));

test.each([
  [2, 20],
  [100, 4000],
])(
  "%d folds of rows with %d values show their learners no held-out label",
  async (folds, columns) => {
    const labels = Array.from({ length: 100 }, (_, row) => row + 1);
    const division = await examined(
      DMatrix.dense(new Float32Array(100 * columns), { rows: 100, columns, labels }),
      { folds },
    );
    const { training, scored } = foldData(division, 1);
    expect([...training.labels.filter(Boolean), ...scored.labels].sort((a, b) => a - b)).toEqual(
      labels,
    );
    expect(usedRows(training).length + scored.rows).toBe(100);
    expect(training.values === division.data.values).toBe(folds === 100);
  },
);

test("a group that is held out leaves no empty group behind", async () => {
  const data = dataOf(
    DMatrix.dense([1, 2, 3], { rows: 3, columns: 1, labels: [0, 1, 0], groups: [0, 1, 2] }),
  );
  const starts = [];
  const metric = { name: "starts", evaluate: ({ groups }) => starts.push(...groups) };
  const shape = { link: "identity", outputs: 1, schema: data.schema };
  await marginScorer(
    { ...data, weights: Float32Array.of(0, 1, 1) },
    [metric],
    shape,
  )(new Float32Array(3));
  expect(starts).toEqual([0, 1, 2]);
});
