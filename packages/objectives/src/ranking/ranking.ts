import type { Given, Objective } from "@gbt/core";
import { averagePrecision, ndcg } from "@gbt/metrics";
import { discountAt, gainGrading, gainOf, idealDcg, relevanceGrading } from "@gbt/metrics/internal";
import { lambdaMart, pairParameters, rankingSettings, type SwapMeasure } from "./lambda-mart.js";
import { BY_NDCG, BY_PRECISION, EQUALLY } from "./top-pairs-layout.js";

const ndcgParameters = { ...pairParameters, ...ndcg.parameters };
const mapParameters = { ...pairParameters, ...averagePrecision.parameters };

/** RankNet: every pair counts the same. */
export function rankPairwise(options: Given<typeof pairParameters> = {}): Objective {
  return lambdaMart(
    { name: "rank:pairwise", metric: "ndcg" },
    rankingSettings(pairParameters, options),
    {},
    () => () => 1,
    {
      weighs: EQUALLY,
    },
  );
}
rankPairwise.parameters = pairParameters;

/** LambdaMART for normalised discounted cumulative gain. */
export function rankNdcg(options: Given<typeof ndcgParameters> = {}): Objective {
  const settings = rankingSettings(ndcgParameters, options);
  const { exponential, ...grading } = gainGrading(settings);
  const measure: SwapMeasure = (ranked, top) => {
    const ideal = idealDcg(ranked, top, exponential);
    const gains = Float64Array.from(ranked, (label) => gainOf(label, exponential) / ideal);
    return (upper, lower) =>
      (gains[upper] - gains[lower]) * (discountAt(upper) - discountAt(lower));
  };
  return lambdaMart({ name: "rank:ndcg", metric: "ndcg" }, settings, grading, measure, {
    weighs: BY_NDCG,
    exponential,
  });
}
rankNdcg.parameters = ndcgParameters;

/** LambdaMART for mean average precision. */
export function rankMap(options: Given<typeof mapParameters> = {}): Objective {
  const settings = rankingSettings(mapParameters, options);
  const grading = relevanceGrading(settings.relevanceCutoff);
  return lambdaMart({ name: "rank:map", metric: "map" }, settings, grading, precisionChange, {
    weighs: BY_PRECISION,
  });
}
rankMap.parameters = mapParameters;

const precisionChange: SwapMeasure = (ranked) => {
  // Up to and including each rank: the relevant rows, and the sum of their reciprocal positions.
  const hits = new Float64Array(ranked.length);
  const reciprocals = new Float64Array(ranked.length);
  ranked.forEach((label, rank) => {
    hits[rank] = (hits[rank - 1] ?? 0) + label;
    reciprocals[rank] = (reciprocals[rank - 1] ?? 0) + label / (rank + 1);
  });
  // The relevant row of the two has its own precision at either rank, and adds one hit to those between.
  return (upper, lower) => {
    const own = (hits[upper] + ranked[lower]) / (upper + 1) - hits[lower] / (lower + 1);
    return (own + reciprocals[lower - 1] - reciprocals[upper]) / hits[ranked.length - 1];
  };
};
