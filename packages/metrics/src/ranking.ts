import type { LabelRule, WholeMetric } from "@gbt/core";
import {
  binaryLabels,
  dcg,
  type Given,
  gainParameters,
  idealDcg,
  rankOrder,
  relevanceLabels,
  settingsOf,
} from "@gbt/core/internal";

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

/** The weighted mean over groups. `score` gets a group's labels in order of prediction, and its weight. */
function perGroup(
  stem: string,
  { k, emptyScore }: { readonly k?: number; readonly emptyScore?: number },
  labels: LabelRule,
  score: (ranked: Float32Array, top: number, weight: number) => number,
): WholeMetric {
  return {
    name: `${stem}${k === undefined ? "" : `@${k}`}${emptyScore === 0 ? "-" : ""}`,
    higherIsBetter: true,
    outputs: 1,
    scope: "group",
    labels,
    evaluate(rows) {
      const { predictions, weights, groups = [0, predictions.length] } = rows;
      let sum = 0;
      let total = 0;
      for (let group = 0; group + 1 < groups.length; group++) {
        const first = groups[group];
        const order = rankOrder(predictions.subarray(first, groups[group + 1]));
        const weight = weights?.[first] ?? 1;
        sum += score(
          Float32Array.from(order, (row) => rows.labels[first + row]),
          (k ?? USUAL_K) || Infinity,
          weight,
        );
        total += weight;
      }
      return Math.min(1, sum / total);
    },
  };
}

const hitsIn = (labels: Float32Array): number => labels.reduce((sum, label) => sum + label, 0);

/** Normalised discounted cumulative gain. As in XGBoost, a group's weight does not multiply `emptyScore`. */
export function ndcg(options: Given<typeof NDCG> = {}): WholeMetric {
  const settings = settingsOf(NDCG, options);
  const exponential = settings.ndcgExpGain;
  return perGroup("ndcg", settings, relevanceLabels(exponential), (ranked, top, weight) => {
    const ideal = idealDcg(ranked, top, exponential);
    return ideal > 0 ? (weight * dcg(ranked, top, exponential)) / ideal : settings.emptyScore;
  });
}

/** Mean average precision: XGBoost's `map`. */
export function averagePrecision(options: Given<typeof MAP> = {}): WholeMetric {
  const settings = settingsOf(MAP, options);
  return perGroup("map", settings, binaryLabels, (ranked, top, weight) => {
    const possible = Math.min(hitsIn(ranked), top);
    let hits = 0;
    let sum = 0;
    for (let rank = 0; rank < Math.min(top, ranked.length); rank++)
      if (ranked[rank]) sum += ++hits / (rank + 1);
    return weight * (possible > 0 ? sum / possible : settings.emptyScore);
  });
}

/** The share of the best-scored rows that are relevant: XGBoost's `pre`. */
export function precision(options: Given<typeof CUTOFF> = {}): WholeMetric {
  return perGroup("pre", settingsOf(CUTOFF, options), binaryLabels, (ranked, top, weight) => {
    const best = ranked.subarray(0, top);
    return (weight * hitsIn(best)) / best.length;
  });
}
