import { ascendingOrder, log, type ScoredSet, type WholeMetric } from "@gbt/core";
import { probabilityLabels } from "./definitions/label-rules.js";
import { rocAreaByCounting, threaded } from "./threaded.js";

/** XGBoost leaves a ranking group of fewer rows out of `auc`. */
const MIN_GROUP_ROWS = 3;

interface BinaryProblem {
  readonly scores: Float32Array;
  readonly labels: Float32Array;
  readonly weights?: Float32Array;
}

/**
 * The area under the ROC curve: the chance that a positive row outscores a negative one, ties
 * counting half. NaN if a class has no rows. Several classes are each scored against the rest and
 * averaged by their weight, and several targets equally. With ranking groups, it is the mean share of
 * a group's pairs that are in order; a pair of equal labels counts half, as one of equal scores does.
 */
export const auc: WholeMetric = {
  name: "auc",
  higherIsBetter: true,
  outputs: "perTargetOrClass",
  labels: probabilityLabels,
  groupLabels: { accepts: () => true, expected: "any labels" },
  evaluate: threaded(rocAreaByCounting, (rows: ScoredSet) => {
    if (rows.groups && rows.outputs === 1) return meanOverGroups(rows, rows.groups, pairsInOrder);
    const curves = problemsOf(rows).map(rocArea);
    const weights = curves.map(({ positives }) => (rows.targets === rows.outputs ? 1 : positives));
    return sum(curves.map(({ area }, k) => area * weights[k])) / sum(weights);
  }),
};

/**
 * The area under the curve of precision against recall, with counts interpolated linearly between
 * scores. Classes, targets and ranking groups are averaged equally.
 */
export const aucpr: WholeMetric = {
  name: "aucpr",
  higherIsBetter: true,
  outputs: "perTargetOrClass",
  labels: probabilityLabels,
  evaluate(given) {
    const rows = given.positive === 0 && given.outputs === 1 ? ofFirstClass(given) : given;
    if (rows.groups && rows.outputs === 1) return meanOverGroups(rows, rows.groups, precisionArea);
    return sum(problemsOf(rows).map(precisionArea)) / rows.outputs;
  },
};

/** Among a group's pairs of rows whose labels differ, the share that are in order. Tied scores count half. */
export const concordance: WholeMetric = {
  name: "concordance",
  higherIsBetter: true,
  outputs: 1,
  scope: "group",
  evaluate: (rows) =>
    meanOverGroups(
      rows,
      rows.groups ?? Uint32Array.of(0, rows.labels.length),
      // Scored by its own labels, a group has all such pairs in order.
      ({ scores, labels }) => 0.5 + pairBalance(scores, labels) / (2 * pairBalance(labels, labels)),
    ),
};

/** The same order of rows, and the same labels, seen from the first of two classes. */
function ofFirstClass(rows: ScoredSet): ScoredSet {
  const predictions = rows.predictions.map((chance) => 0 - chance);
  return { ...rows, predictions, labels: rows.labels.map((label) => 1 - label) };
}

const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0);

/** Each output's scores, with its own target's labels or with 1 for the rows of its class. */
function problemsOf({
  predictions,
  labels,
  weights,
  outputs,
  targets = 1,
}: ScoredSet): BinaryProblem[] {
  if (outputs === 1) return [{ scores: predictions, labels, weights }];
  const length = predictions.length / outputs;
  return Array.from({ length: outputs }, (_, k) => ({
    scores: Float32Array.from({ length }, (_, row) => predictions[row * outputs + k]),
    labels: Float32Array.from({ length }, (_, row) =>
      targets === 1 ? +(labels[row] === k) : labels[row * targets + k],
    ),
    weights,
  }));
}

/** Groups that score NaN are left out. */
function meanOverGroups(
  { predictions, labels }: ScoredSet,
  groups: Uint32Array,
  score: (group: BinaryProblem) => number,
): number {
  const scores = Array.from(groups.subarray(1), (end, group) =>
    score({
      scores: predictions.subarray(groups[group], end),
      labels: labels.subarray(groups[group], end),
    }),
  ).filter((value) => !Number.isNaN(value));
  return sum(scores) / scores.length;
}

function pairsInOrder({ scores, labels }: BinaryProblem): number {
  const { length } = scores;
  return length < MIN_GROUP_ROWS
    ? NaN
    : 0.5 + pairBalance(scores, labels) / (length * (length - 1));
}

/** The pairs that are in order, less those out of order. Goes up through the scores, and counts among the lower ones. */
function pairBalance(scores: Float32Array, labels: Float32Array): number {
  const { length } = scores;
  if (scores.some(Number.isNaN)) return NaN;
  const grades = gradesOf(labels);
  const order = ascendingOrder(scores);
  /** A Fenwick tree of the grades of the rows that have been passed. */
  const passed = new Uint32Array(length + 1);
  const passedUpTo = (grade: number): number => {
    let count = 0;
    for (let node = grade; node > 0; node &= node - 1) count += passed[node];
    return count;
  };
  let balance = 0;
  for (let [first, end] = [0, 0]; first < length; first = end) {
    for (; end < length && scores[order[end]] === scores[order[first]]; end++) {
      const grade = grades[order[end]];
      balance += passedUpTo(grade - 1) - (first - passedUpTo(grade));
    }
    for (let tied = first; tied < end; tied++)
      for (let node = grades[order[tied]]; node <= length; node += node & -node) passed[node]++;
  }
  return balance;
}

/** Each label's place among the different ones, from 1 for the lowest. */
function gradesOf(labels: Float32Array): Uint32Array {
  const order = ascendingOrder(labels);
  const grades = new Uint32Array(labels.length);
  for (let place = 0, grade = 0; place < order.length; place++) {
    if (place === 0 || labels[order[place]] !== labels[order[place - 1]]) grade++;
    grades[order[place]] = grade;
  }
  return grades;
}

/** Visits each set of equal scores, from the highest, with its weight of positives and of negatives. */
function visitTies(
  { scores, labels, weights }: BinaryProblem,
  visit: (positives: number, negatives: number) => void,
): void {
  const order = ascendingOrder(scores);
  for (let i = order.length - 1; i >= 0; ) {
    const score = scores[order[i]];
    let positives = 0;
    let negatives = 0;
    do {
      const row = order[i--];
      const weight = weights ? weights[row] : 1;
      positives += weight * labels[row];
      negatives += weight * (1 - labels[row]);
    } while (i >= 0 && scores[order[i]] === score);
    visit(positives, negatives);
  }
}

function rocArea(problem: BinaryProblem): { area: number; positives: number } {
  let pairs = 0;
  let positives = 0;
  let negatives = 0;
  visitTies(problem, (tiedPositives, tiedNegatives) => {
    pairs += tiedNegatives * (positives + tiedPositives / 2);
    positives += tiedPositives;
    negatives += tiedNegatives;
  });
  return { area: pairs / (positives * negatives), positives };
}

function precisionArea(problem: BinaryProblem): number {
  let area = 0;
  let positives = 0;
  let passed = 0;
  visitTies(problem, (tiedPositives, tiedNegatives) => {
    // The integral of (positives + t) / (passed + t / share) as t goes over the tied positives.
    const tied = tiedPositives + tiedNegatives;
    const share = tiedPositives / tied;
    area += share * tiedPositives;
    if (passed > 0 && share > 0)
      area += share * (positives - share * passed) * log(1 + tied / passed);
    positives += tiedPositives;
    passed += tied;
  });
  return passed > positives ? area / positives : NaN;
}
