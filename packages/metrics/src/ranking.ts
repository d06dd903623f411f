import type { LabelRule, ScoredSet, WholeMetric } from "@gbt/core";
import {
  binaryLabels,
  dcg,
  type Executor,
  type Given,
  gainParameters,
  idealDcg,
  rankOrder,
  relevanceLabels,
  settingsOf,
} from "@gbt/core/internal";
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
const MAP = { ...CUTOFF, ...EMPTY };
const NDCG = { ...MAP, ...gainParameters };

interface GroupScore {
  /** What a group's score is measured against. It does not depend on the order of the labels. */
  best(labels: Float32Array, top: number): number;
  /** From a group's labels in order of prediction. The score is weighted. */
  score(ranked: Float32Array, top: number, weight: number, best: number): number;
}

/** The weighted mean over groups. */
function perGroup(
  stem: string,
  { k, emptyScore }: { readonly k?: number; readonly emptyScore?: number },
  labels: LabelRule,
  { best, score }: GroupScore,
): WholeMetric {
  const top = (k ?? USUAL_K) || Infinity;

  /** `bests` gains each group's that it lacks. */
  function mean(rows: ScoredSet, ranked: Float32Array, bests: number[] = []): number {
    const { weights, groups = [0, ranked.length] } = rows;
    let sum = 0;
    let total = 0;
    for (let group = 0; group + 1 < groups.length; group++) {
      const own = ranked.subarray(groups[group], groups[group + 1]);
      const weight = weights?.[groups[group]] ?? 1;
      bests[group] ??= best(own, top);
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

function inOrderOfPrediction(rows: ScoredSet): Float32Array {
  const { predictions, labels, groups = [0, predictions.length] } = rows;
  const ranked = new Float32Array(predictions.length);
  for (let group = 0; group + 1 < groups.length; group++) {
    const first = groups[group];
    rankOrder(predictions.subarray(first, groups[group + 1])).forEach((row, rank) => {
      ranked[first + rank] = labels[first + row];
    });
  }
  return ranked;
}

const hitsIn = (labels: Float32Array): number => labels.reduce((sum, label) => sum + label, 0);

/** Normalised discounted cumulative gain. As in XGBoost, a group's weight does not multiply `emptyScore`. */
export function ndcg(options: Given<typeof NDCG> = {}): WholeMetric {
  const settings = settingsOf(NDCG, options);
  const exponential = settings.ndcgExpGain;
  return perGroup("ndcg", settings, relevanceLabels(exponential), {
    best: (labels, top) => idealDcg(labels, top, exponential),
    score: (ranked, top, weight, ideal) =>
      ideal > 0 ? (weight * dcg(ranked, top, exponential)) / ideal : settings.emptyScore,
  });
}

/** Mean average precision: XGBoost's `map`. */
export function averagePrecision(options: Given<typeof MAP> = {}): WholeMetric {
  const settings = settingsOf(MAP, options);
  return perGroup("map", settings, binaryLabels, {
    best: (labels, top) => Math.min(hitsIn(labels), top),
    score(ranked, top, weight, possible) {
      let hits = 0;
      let sum = 0;
      for (let rank = 0; rank < Math.min(top, ranked.length); rank++)
        if (ranked[rank]) sum += ++hits / (rank + 1);
      return weight * (possible > 0 ? sum / possible : settings.emptyScore);
    },
  });
}

/** The share of the best-scored rows that are relevant: XGBoost's `pre`. */
export function precision(options: Given<typeof CUTOFF> = {}): WholeMetric {
  return perGroup("pre", settingsOf(CUTOFF, options), binaryLabels, {
    best: (labels, top) => Math.min(labels.length, top),
    score: (ranked, top, weight, counted) => (weight * hitsIn(ranked.subarray(0, top))) / counted,
  });
}
