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
export * from "./definitions/dcg.js";
export * from "./definitions/label-rules.js";
export * from "./definitions/parameters.js";
export * from "./definitions/survival.js";
