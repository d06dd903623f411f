import {
  type Executor,
  type Given,
  groupWeight,
  type ScoredSet,
  settingsOf,
  type WholeMetric,
} from "@gbt/core";
import {
  endOfTie,
  expectedDcg,
  type Grading,
  gainGrading,
  idealDcg,
  type Ranking,
  rankingOf,
  relevanceGrading,
} from "./definitions/dcg.js";
import { gainParameters, relevanceParameters } from "./definitions/parameters.js";
import { rankedLabels, threaded } from "./threaded.js";

/** XGBoost's cut-off for a metric whose name gives none. */
const USUAL_K = 32;

const CUTOFF = {
  k: { type: "integer", min: 0, help: "How many of the best-scored rows count; 0 for all." },
} as const;
const EMPTY = {
  emptyScore: {
    type: "integer",
    min: 0,
    max: 1,
    default: 1,
    help: "The score of a group with no relevant row.",
  },
} as const;
const HITS = { ...CUTOFF, ...relevanceParameters };
const MAP = { ...HITS, ...EMPTY };
const NDCG = { ...CUTOFF, ...EMPTY, ...gainParameters };

interface GroupScore {
  /** What a group's score is measured against. It does not depend on the order of the labels. */
  best(labels: Float32Array, top: number): number;
  /** Weighted, and the mean over every order of the tied rows. */
  score(ranked: Ranking, top: number, weight: number, best: number): number;
}

/** The weighted mean over groups. */
function perGroup(
  stem: string,
  { k, emptyScore }: { readonly k?: number; readonly emptyScore?: number },
  { labels, grade }: Grading,
  { best, score }: GroupScore,
  usualK = USUAL_K,
): WholeMetric {
  const top = (k ?? usualK) || Infinity;

  /** `bests` gains each group's that it lacks. */
  function mean(rows: ScoredSet, ranked: Ranking, bests: number[] = []): number {
    const { scores } = ranked;
    const labels = grade ? ranked.labels.map(grade) : ranked.labels;
    const { weights, groups = [0, labels.length] } = rows;
    let sum = 0;
    let total = 0;
    for (let group = 0; group + 1 < groups.length; group++) {
      const own = {
        labels: labels.subarray(groups[group], groups[group + 1]),
        scores: scores.subarray(groups[group], groups[group + 1]),
      };
      const weight = groupWeight(weights, groups[group], groups[group + 1]);
      bests[group] ??= best(own.labels, top);
      sum += score(own, top, weight, bests[group]);
      total += weight;
    }
    return Math.min(1, sum / total);
  }

  function onThreads(rows: ScoredSet, executor: Executor): (() => Promise<number>) | undefined {
    const rank = rankedLabels(rows, executor);
    const bests: number[] = [];
    return rank && (async () => mean(rows, await rank(), bests));
  }

  return {
    name: `${stem}${k === undefined ? "" : `@${k}`}${emptyScore === 0 ? "-" : ""}`,
    higherIsBetter: true,
    outputs: 1,
    scope: "group",
    labels,
    evaluate: threaded(onThreads, (rows: ScoredSet) => mean(rows, inOrderOfPrediction(rows))),
  };
}

/** Each group's ranking, one after another. */
function inOrderOfPrediction(rows: ScoredSet): Ranking {
  const { predictions, labels, groups = [0, predictions.length] } = rows;
  const all = { labels: new Float32Array(labels.length), scores: predictions.slice() };
  for (let group = 0; group + 1 < groups.length; group++) {
    const [first, end] = [groups[group], groups[group + 1]];
    const own = rankingOf(labels.subarray(first, end), predictions.subarray(first, end));
    all.labels.set(own.labels, first);
    all.scores.set(own.scores, first);
  }
  return all;
}

const hitsIn = (labels: Float32Array): number => labels.reduce((sum, label) => sum + label, 0);

/** Visits each run of tied ranks that starts within the top, with the number of its relevant rows. */
function visitTies(
  { labels, scores }: Ranking,
  top: number,
  visit: (first: number, end: number, hits: number) => void,
): void {
  for (let first = 0, end = 0; first < Math.min(top, labels.length); first = end) {
    end = endOfTie(scores, first);
    let hits = 0;
    for (let rank = first; rank < end; rank++) hits += labels[rank];
    visit(first, end, hits);
  }
}

function expectedHits(ranked: Ranking, top: number): number {
  let sum = 0;
  visitTies(ranked, top, (first, end, hits) => {
    sum += (hits * (Math.min(top, end) - first)) / (end - first);
  });
  return sum;
}

/** The sum of the precision at each relevant row of the top. */
function expectedPrecisions(ranked: Ranking, top: number): number {
  let sum = 0;
  let above = 0;
  visitTies(ranked, top, (first, end, hits) => {
    const size = end - first;
    // The chance that another of the tied rows is relevant, given that one is.
    const another = size > 1 ? (hits - 1) / (size - 1) : 0;
    for (let rank = first; hits > 0 && rank < Math.min(top, end); rank++)
      sum += ((hits / size) * (above + 1 + (rank - first) * another)) / (rank + 1);
    above += hits;
  });
  return sum;
}

/** One over the position of the first relevant row, or 0 if that is not in the top. */
function expectedReciprocal(ranked: Ranking, top: number): number {
  let sum = 0;
  /** The chance that no relevant row has come yet. */
  let none = 1;
  visitTies(ranked, top, (first, end, hits) => {
    for (let rank = first; none > 0 && rank < Math.min(top, end); rank++) {
      const here = hits / (end - rank);
      sum += (none * here) / (rank + 1);
      none *= 1 - here;
    }
  });
  return sum;
}

/** Without a cut-off, any label above 0 is relevant. */
function anyRelevanceGrading(cutoff: number | undefined): Grading {
  return cutoff === undefined ? { grade: (label) => +(label > 0) } : relevanceGrading(cutoff);
}

/** Normalised discounted cumulative gain. As in XGBoost, a group's weight does not multiply `emptyScore`. */
export function ndcg(options: Given<typeof NDCG> = {}): WholeMetric {
  const settings = settingsOf(NDCG, options);
  const { exponential, ...grading } = gainGrading(settings);
  return perGroup("ndcg", settings, grading, {
    best: (labels, top) => idealDcg(labels, top, exponential),
    score: (ranked, top, weight, ideal) =>
      ideal > 0 ? (weight * expectedDcg(ranked, top, exponential)) / ideal : settings.emptyScore,
  });
}
ndcg.parameters = gainParameters;

/** Mean average precision: XGBoost's `map`. */
export function averagePrecision(options: Given<typeof MAP> = {}): WholeMetric {
  const settings = settingsOf(MAP, options);
  return perGroup("map", settings, relevanceGrading(settings.relevanceCutoff), {
    best: (labels, top) => Math.min(hitsIn(labels), top),
    score: (ranked, top, weight, possible) =>
      weight * (possible > 0 ? expectedPrecisions(ranked, top) / possible : settings.emptyScore),
  });
}
averagePrecision.parameters = relevanceParameters;

/** The share of the best-scored rows that are relevant: XGBoost's `pre`. */
export function precision(options: Given<typeof HITS> = {}): WholeMetric {
  const settings = settingsOf(HITS, options);
  return perGroup("pre", settings, relevanceGrading(settings.relevanceCutoff), {
    best: (labels, top) => Math.min(labels.length, top),
    score: (ranked, top, weight, counted) => (weight * expectedHits(ranked, top)) / counted,
  });
}
precision.parameters = relevanceParameters;

/** Mean reciprocal rank, by default over whole groups. One with no relevant row scores 0. */
export function mrr(options: Given<typeof HITS> = {}): WholeMetric {
  const settings = settingsOf(HITS, options);
  const reciprocal: GroupScore = {
    best: () => 1,
    score: (ranked, top, weight) => weight * expectedReciprocal(ranked, top),
  };
  return perGroup("mrr", settings, anyRelevanceGrading(settings.relevanceCutoff), reciprocal, 0);
}
mrr.parameters = relevanceParameters;

/** The share of a group's relevant rows that are among its `k` best-scored. One with none scores 0. */
export function recallAt(options: Given<typeof HITS> = {}): WholeMetric {
  const { k = USUAL_K, relevanceCutoff } = settingsOf(HITS, options);
  return perGroup("recall", { k }, anyRelevanceGrading(relevanceCutoff), {
    best: hitsIn,
    score: (ranked, top, weight, relevant) =>
      relevant > 0 ? (weight * expectedHits(ranked, top)) / relevant : 0,
  });
}
recallAt.parameters = relevanceParameters;
