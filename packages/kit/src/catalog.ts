// The tables of names, as one object for the packages that know no objective or metric by name.

import {
  checkHasProbabilities,
  companionMetrics,
  metricOfLink,
  quantileMetrics,
} from "@gbt/metrics/internal";
import { checkLossOptions } from "./idle-options.js";
import { defaultMetrics, metricsOf, readByMetrics, suitableMetrics } from "./metrics.js";
import { lossParameters, traitsOf } from "./objectives.js";

export const catalog = {
  lossParameters,
  traitsOf,
  metrics: metricsOf,
  suitableMetrics,
  defaultMetrics,
  settingsOfMetrics: readByMetrics,
  checkSettings: checkLossOptions,
  checkHasProbabilities,
  metricOfLink,
  companionMetrics,
  quantileMetrics,
};
