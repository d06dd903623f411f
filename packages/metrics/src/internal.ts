// Shared among the gbt packages, which always have one version. Not for applications.

export {
  checkHasProbabilities,
  companionMetrics,
  defaultMetrics,
  type Labels,
  levelsOf,
  type MetricOrName,
  metricOfLink,
  quantileMetrics,
  type RankingLookup,
  suitableMetrics,
  type Traits,
} from "./default-metrics.js";
export {
  discountAt,
  expectedDcg,
  type Grading,
  gainGrading,
  gainOf,
  idealDcg,
  MAX_RANKED_ROWS,
  type Ranking,
  rankingOf,
  rankOrder,
  relevanceGrading,
} from "./definitions/dcg.js";
export { type Distribution, noiseAt, riskSetSums } from "./definitions/survival.js";
