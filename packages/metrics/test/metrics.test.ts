import fc from "fast-check";
import { expect, test } from "vitest";
import {
  auc,
  aucpr,
  averagePrecision,
  error,
  logloss,
  mae,
  merror,
  mlogloss,
  ndcg,
  precision,
  rmse,
} from "../src/index.js";

const block = (predictions, labels, weights?) => ({
  predictions: Float32Array.from(predictions),
  labels: Float32Array.from(labels),
  weights: weights && Float32Array.from(weights),
  outputs: predictions.length / labels.length,
});

test.each([
  [rmse, [1, 2], [4, 2], [9, 0]],
  [mae, [1, 5], [4, 2], [3, 3]],
  [
    logloss,
    [0.25, 0.25, 0.25, 0, 1],
    [1, 0, 0.5, 1, 1],
    [Math.log(4), Math.log(4 / 3), Math.log(16 / 3) / 2, 16 * Math.LN10, 0],
  ],
  [error, [0.5, 0.5, 0.75, 0.75], [0, 1, 0, 0.25], [0, 1, 1, 0.75]],
  [mlogloss, [0.5, 0.25, 0.25, 1, 0, 0], [1, 2], [Math.log(4), 16 * Math.LN10]],
  [merror, [0.4, 0.4, 0.2, 0.4, 0.4, 0.2], [0, 1], [0, 1]],
])("$0.name gives each row its loss", (metric, predictions, labels, expected) => {
  const losses = new Float64Array(labels.length);
  metric.losses(block(predictions, labels), losses);
  expect([...losses]).toEqual(expected.map((loss) => expect.closeTo(loss, 6)));
});

/** Every pair of a positive and a negative row, one by one. */
function pairwiseAuc(scores, isPositive, weights) {
  let won = 0;
  let all = 0;
  for (const [i, score] of scores.entries()) {
    for (const [j, other] of scores.entries()) {
      if (!isPositive(i) || isPositive(j)) continue;
      all += weights[i] * weights[j];
      won += (weights[i] * weights[j] * (Math.sign(score - other) + 1)) / 2;
    }
  }
  return won / all;
}

const score = fc.oneof(
  fc.float({ noNaN: true, noDefaultInfinity: true }),
  fc.constantFrom(0, -0, 0.5, -1),
);
const rowsOf = (outputs) =>
  fc.array(
    fc.record({
      scores: fc.array(score, { minLength: outputs, maxLength: outputs }),
      label: fc.integer({ min: 0, max: Math.max(1, outputs - 1) }),
      weight: fc.integer({ min: 1, max: 5 }),
    }),
    { minLength: 1, maxLength: 40, size: "max" },
  );

test.each([1, 3])(
  "auc of %i outputs equals counting pairs; an absent class gives NaN",
  (outputs) => {
    fc.assert(
      fc.property(rowsOf(outputs), (rows) => {
        const labels = rows.map((row) => row.label);
        const weights = rows.map((row) => row.weight);
        const classes = outputs === 1 ? [1] : [0, 1, 2];
        const weightOf = (k) =>
          rows.reduce((sum, row) => sum + (row.label === k ? row.weight : 0), 0);
        const areaOf = (k, i) =>
          pairwiseAuc(
            rows.map((row) => row.scores[i]),
            (row) => labels[row] === k,
            weights,
          );
        const expected =
          classes.reduce((sum, k, i) => sum + weightOf(k) * areaOf(k, i), 0) /
          classes.reduce((sum, k) => sum + weightOf(k), 0);
        const actual = auc.evaluate(
          block(
            rows.flatMap((row) => row.scores),
            labels,
            weights,
          ),
        );
        expect(actual).toEqual(Number.isNaN(expected) ? NaN : expect.closeTo(expected, 12));
      }),
      { numRuns: 300 },
    );
  },
);

const groupAuc = (scores, labels) =>
  auc.evaluate({ ...block(scores, labels), groups: Uint32Array.of(0, labels.length) });

test("auc of a group equals counting its pairs", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(6), fc.nat(3)), { minLength: 3, maxLength: 40 }),
      (rows) => {
        const signs = rows.flatMap(([score, label], at) =>
          rows.slice(at + 1).map((other) => Math.sign((score - other[0]) * (label - other[1]))),
        );
        const share = signs.reduce((sum, sign) => sum + (sign + 1) / 2, 0) / signs.length;
        expect(
          groupAuc(
            rows.map(([score]) => score),
            rows.map(([, label]) => label),
          ),
        ).toBeCloseTo(share, 12);
      },
    ),
  ));

test("auc takes a group of more pairs than could be visited", () => {
  // The better half is in order within itself, as is the worse, which outscores it.
  const half = 250_000;
  const labels = Array.from({ length: 2 * half }, (_, row) => row);
  const inOrder = (half * (half - 1)) / (half * (2 * half - 1));
  expect(
    groupAuc(
      labels.map((row) => (row + half) % (2 * half)),
      labels,
    ),
  ).toBeCloseTo(inOrder, 12);
});

const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, at) =>
        permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]),
      );
const scoreGroup = (metric, scores, labels) =>
  metric.evaluate({ ...block(scores, labels), groups: Uint32Array.of(0, labels.length) });
const tiedRows = (grades) =>
  fc.array(fc.record({ score: fc.nat(2), label: fc.nat(grades) }), { minLength: 3, maxLength: 6 });

test.each([
  [ndcg(), 3],
  [ndcg({ k: 2, ndcgExpGain: false }), 3],
  [averagePrecision(), 1],
  [averagePrecision({ k: 3 }), 1],
  [precision({ k: 2 }), 1],
])("ranking metric %# gives the mean over every way to break the ties", (metric, grades) =>
  fc.assert(
    fc.property(tiedRows(grades), (rows) => {
      const [scores, labels] = ["score", "label"].map((name) => rows.map((row) => row[name]));
      const untied = permutations([...rows.keys()]).map((order) =>
        scoreGroup(
          metric,
          scores.map((score, row) => score + order[row] / 8),
          labels,
        ),
      );
      const mean = untied.reduce((sum, score) => sum + score) / untied.length;
      expect(scoreGroup(metric, scores, labels)).toBeCloseTo(mean, 12);
    }),
    { numRuns: 30 },
  ),
);

test.each([ndcg(), averagePrecision(), precision({ k: 2 }), auc, aucpr])(
  "$name of a group does not depend on the order of its rows",
  (metric) =>
    fc.assert(
      fc.property(tiedRows(1), (rows) => {
        const [forward, backward] = [rows, rows.toReversed()].map((own) =>
          scoreGroup(
            metric,
            own.map(({ score }) => score),
            own.map(({ label }) => label),
          ),
        );
        expect(backward).toBe(forward);
      }),
    ),
);
