// The tables of names, as one object for the packages that know no objective or metric by name.
import {
  checkHasProbabilities,
  companionMetrics,
  defaultMetrics,
  type Labels,
  metricOfLink,
  quantileMetrics,
  type RankingLookup,
  suitableMetrics,
  type Traits,
} from "@gbt/metrics/internal";
import { type LossOptions, metricsOf, overWholeGroups, readByMetrics } from "./metrics.js";
import { lossParameters, traitsOf } from "./objectives.js";
import { checkLossOptions } from "./unused-options.js";

function rankingLookup(options: LossOptions): RankingLookup {
  return (name) => {
    const metric = overWholeGroups(name, options);
    return { metric, rule: metricsOf(metric, options)[0].labels };
  };
}

export const catalog = {
  lossParameters,
  traitsOf,
  metrics: metricsOf,
  suitableMetrics: (traits: Traits, labels: Labels, options: LossOptions) =>
    suitableMetrics(traits, labels, rankingLookup(options)),
  defaultMetrics: (traits: Traits, labels: Labels, options: LossOptions) =>
    defaultMetrics(traits, labels, rankingLookup(options)),
  settingsOfMetrics: readByMetrics,
  checkSettings: checkLossOptions,
  checkHasProbabilities,
  metricOfLink,
  companionMetrics,
  quantileMetrics,
};
