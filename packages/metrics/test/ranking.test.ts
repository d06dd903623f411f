// The ranking metrics against their definitions, averaged over every order that the scores allow.
import fc from "fast-check";
import { expect, test } from "vitest";
import { averagePrecision, mrr, ndcg, precision, recallAt } from "../src/index.js";

const sum = (terms) => terms.reduce((total, term) => total + term, 0);
const mean = (terms) => sum(terms) / terms.length;

function ordersOf(rows) {
  const best = Math.max(...rows.map(({ score }) => score));
  return rows.length === 0
    ? [[]]
    : rows.flatMap((row, at) =>
        row.score < best ? [] : ordersOf(rows.toSpliced(at, 1)).map((rest) => [row.label, ...rest]),
      );
}

const GAINS = [0, 0.5, 3, 20];
const dcg = (labels, k) =>
  sum(labels.slice(0, k).map((label, at) => GAINS[label] / Math.log2(at + 2)));
const hits = (labels, least) => labels.filter((label) => label >= least).length;
const reciprocal = (labels, least) =>
  1 / (labels.findIndex((label) => label >= least) + 1 || Infinity);
const recall = (labels, k, least) => hits(labels.slice(0, k), least) / (hits(labels, least) || 1);

test.each([
  ["mrr", () => mrr(), (labels) => reciprocal(labels, 1)],
  [
    "mrr@k",
    (k) => mrr({ k, relevanceCutoff: 2 }),
    (labels, k) => reciprocal(labels.slice(0, k), 2),
  ],
  ["recall@k", (k) => recallAt({ k }), (labels, k) => recall(labels, k, 1)],
  [
    "recall@k from 3",
    (k) => recallAt({ k, relevanceCutoff: 3 }),
    (labels, k) => recall(labels, k, 3),
  ],
  [
    "pre@k",
    (k) => precision({ k, relevanceCutoff: 2 }),
    (labels, k) => hits(labels.slice(0, k), 2) / Math.min(k, labels.length),
  ],
  [
    "map",
    () => averagePrecision({ relevanceCutoff: 2, emptyScore: 0 }),
    (labels) =>
      sum(
        labels.map((label, at) => (label >= 2 ? hits(labels.slice(0, at + 1), 2) / (at + 1) : 0)),
      ) / (hits(labels, 2) || 1),
  ],
  [
    "ndcg@k with listed gains",
    (k) => ndcg({ k, labelGain: GAINS, emptyScore: 0 }),
    (labels, k) => dcg(labels, k) / (dcg(labels.toSorted().reverse(), k) || 1),
  ],
])("%s", (_, metricOf, definition) => {
  const row = fc.record({ score: fc.nat(2), label: fc.nat(3), weight: fc.constantFrom(1, 0.5, 4) });
  const groups = fc.array(fc.array(row, { minLength: 1, maxLength: 5 }), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(groups, fc.integer({ min: 1, max: 6 }), (groups, k) => {
      const column = (name) => Float32Array.from(groups.flat(), (row) => row[name]);
      const score = metricOf(k).evaluate({
        predictions: column("score"),
        labels: column("label"),
        weights: column("weight"),
        groups: Uint32Array.from([...groups, []], (_, at) => groups.slice(0, at).flat().length),
      });
      const weights = groups.map((rows) => mean(rows.map(({ weight }) => weight)));
      const scores = groups.map((rows) =>
        mean(ordersOf(rows).map((labels) => definition(labels, k))),
      );
      expect(score).toBeCloseTo(sum(scores.map((own, at) => own * weights[at])) / sum(weights), 6);
    }),
  );
});
