// Metrics of the classes that a model predicts. They are defined as in scikit-learn.
import {
  type MeanMetric,
  type ScoredRows,
  type ScoredSet,
  settingsOf,
  type WholeMetric,
} from "@gbt/core";
import { argmax } from "@gbt/core/internal";
import { binaryLabels, probabilityLabels } from "./definitions/label-rules.js";

const { fround } = Math;

/** The index of the class that `model.predict` gives, for one label of the rows. */
function predictedClass(rows: ScoredRows, at: number): number {
  const { predictions, outputs, targets, positive = 1, threshold } = rows;
  const perClass = outputs > targets;
  if (threshold === undefined)
    return perClass
      ? argmax(predictions, at * outputs, (at + 1) * outputs)
      : +(predictions[at] > 0.5);
  const chance = perClass ? predictions[2 * at + positive] : chanceOf(positive, predictions[at]);
  return chance >= fround(threshold) ? positive : 1 - positive;
}

/** A lone prediction is the second class's probability. */
function chanceOf(index: number, prediction: number): number {
  return index === 1 ? prediction : fround(1 - prediction);
}

/** The share of labels that are predicted wrongly. */
export const error: MeanMetric = {
  name: "error",
  outputs: "perTarget",
  labels: probabilityLabels,
  stepwise: true,
  losses(rows, out) {
    const { labels, outputs } = rows;
    for (let row = 0, at = 0; row < out.length; row++) {
      let sum = 0;
      for (const end = at + outputs; at < end; at++)
        sum += Math.abs(predictedClass(rows, at) - labels[at]);
      out[row] = sum / outputs;
    }
  },
};

/** The same, when the positive class is predicted wherever its probability is above `threshold`. */
export function errorAt(threshold: number): MeanMetric {
  settingsOf({ threshold: { type: "number", help: "" } }, { threshold: threshold ?? NaN });
  const limit = fround(threshold);
  return {
    ...error,
    name: `error@${threshold}`,
    losses({ predictions, labels, outputs, positive = 1 }, out) {
      for (let row = 0, at = 0; row < out.length; row++) {
        let sum = 0;
        for (const end = at + outputs; at < end; at++) {
          const predicted = chanceOf(positive, predictions[at]) > limit ? positive : 1 - positive;
          sum += Math.abs(predicted - labels[at]);
        }
        out[row] = sum / outputs;
      }
    },
  };
}

/** The share of rows whose predicted class is wrong: by default, the first most probable. */
export const merror: MeanMetric = {
  name: "merror",
  outputs: "perClass",
  stepwise: true,
  losses(rows, out) {
    const { labels } = rows;
    for (let row = 0; row < labels.length; row++)
      out[row] = predictedClass(rows, row) === labels[row] ? 0 : 1;
  },
};

const TRAITS = {
  higherIsBetter: true,
  outputs: "perTargetOrClass",
  labels: binaryLabels,
  stepwise: true,
} as const;

/** The share of rows whose labels are all predicted rightly. */
export const accuracy: MeanMetric = {
  ...TRAITS,
  name: "accuracy",
  losses(rows, out) {
    const { labels, targets } = rows;
    out.fill(1);
    for (let at = 0; at < labels.length; at++)
      if (predictedClass(rows, at) !== labels[at]) out[Math.floor(at / targets)] = 0;
  },
};

/** The weight of the rows that are in a class and are predicted so, that are in it, and that are predicted so. */
type Score = (hits: number, actual: number, predicted: number) => number;

/**
 * The positive class's score, which is 0 where it would divide by zero. Several targets are
 * averaged equally, and so are those of several classes that occur or are predicted.
 */
function macroAverage(name: string, score: Score): WholeMetric {
  function evaluate(rows: ScoredSet): number {
    const { labels, weights, outputs, targets, positive = 1 } = rows;
    const classes = outputs > targets ? outputs : 2;
    const [hits, actual, predicted] = [0, 1, 2].map(() => new Float64Array(targets * classes));
    for (let at = 0; at < labels.length; at++) {
      const weight = weights ? weights[Math.floor(at / targets)] : 1;
      const first = (at % targets) * classes;
      const guess = predictedClass(rows, at);
      actual[first + labels[at]] += weight;
      predicted[first + guess] += weight;
      if (guess === labels[at]) hits[first + guess] += weight;
    }
    const counted = [...hits.keys()].filter((k) =>
      classes === 2 ? k % 2 === positive : actual[k] + predicted[k] > 0,
    );
    const scores = counted.map((k) => (hits[k] > 0 ? score(hits[k], actual[k], predicted[k]) : 0));
    return scores.reduce((sum, value) => sum + value, 0) / scores.length;
  }
  return { ...TRAITS, name, evaluate };
}

/** Of the rows that are predicted to be in a class, the share that are. */
export const classPrecision = macroAverage("precision", (hits, _, predicted) => hits / predicted);

/** Of the rows that are in a class, the share that are predicted to be. */
export const recall = macroAverage("recall", (hits, actual) => hits / actual);

/** The harmonic mean of those two. */
export const f1 = macroAverage(
  "f1",
  (hits, actual, predicted) => (2 * hits) / (actual + predicted),
);
