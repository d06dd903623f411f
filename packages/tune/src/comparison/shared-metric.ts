// One metric for two models, where it may be named or left to their objectives.
import { GbtError, type Metric, show, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Predictor } from "@gbt/predict";
import type { Catalog, MetricOrName } from "../catalog.js";
import { type MetricContext, metricContext } from "../evaluation/metric-choice.js";
import type { OutputShape } from "../evaluation/options.js";
import { mapPair, type Pair } from "./paired.js";

function refuse(template: string): never {
  throw new GbtError("INVALID_PARAMETER", template);
}

/** The one that is named or else usual, as each model's outputs need it. */
export function sharedMetric(
  predictors: Pair<Predictor>,
  shapes: Pair<OutputShape>,
  rows: MatrixData,
  catalog: Catalog,
): Pair<Metric> {
  const [, predictor] = predictors;
  const models = mapPair(predictors, ({ model }) => model);
  const contexts = mapPair(predictors, (own) => metricContext(own, rows, catalog));
  const {
    metric: chosen = usualMetric(models, shapes, contexts, catalog),
  }: { metric?: MetricOrName } = predictor.options;
  if (Array.isArray(chosen) || (typeof chosen === "string" && chosen.includes(",")))
    refuse(
      `A verdict goes by one metric, but ${showOption("metric")} is ${show(chosen)}. Compare once for each.`,
    );
  catalog.checkSettings(predictor.options, models[1].objective, chosen);

  const [old, own] = mapPair(contexts, ({ settings }) => settings);
  // A quantile that is named by its level is found among each model's own.
  const namesLevel = typeof chosen === "string" && chosen.includes("@");
  for (const name of catalog.settingsOfMetrics(chosen)) {
    if (old[name] === undefined || own[name] === undefined) continue;
    if (String(old[name]) === String(own[name]) || (namesLevel && name === "quantileAlpha"))
      continue;
    const remedy =
      name === "quantileAlpha"
        ? `Name a quantile of both in ${showOption("metric")}, as in quantile@0.5`
        : "Give the one to score both by";
    refuse(
      `The metric ${chosen} depends on ${showOption(name)}, which is ${old[name]} for the old model and ${own[name]} for the new. ${remedy}.`,
    );
  }

  return mapPair(contexts, ({ traits, settings }, which) => {
    // XGBoost's way of taking margins for probabilities would put the models on different scales.
    const isOdd = shapes[which].link !== shapes[1 - which].link;
    catalog.checkHasProbabilities(isOdd ? { ...traits, metric: undefined } : traits, chosen);
    const found = catalog.metrics(
      chosen,
      namesLevel ? { ...old, ...own, quantileAlpha: undefined, ...settings } : { ...old, ...own },
    );
    if (found.length > 1)
      refuse(
        `A verdict goes by one metric, but ${chosen} stands for several. Give one as ${showOption("metric")}, such as ${found[0].name}.`,
      );
    return found[0];
  });
}

/** Each objective's own metric favours its model, so none is chosen where they differ. */
function usualMetric(
  models: Pair<Model>,
  shapes: Pair<OutputShape>,
  contexts: Pair<MetricContext>,
  catalog: Catalog,
): MetricOrName {
  const usual = mapPair(contexts, ({ traits, labels, settings }, which) => {
    const { link, outputs } = shapes[which];
    return outputs === models[which].outputs
      ? (catalog.defaultMetrics(traits, labels, settings).at(-1) as MetricOrName)
      : (catalog.metricOfLink({ ...traits, link, outputs }, labels) as string);
  });
  const [old, own] = mapPair(usual, (metric, which) =>
    typeof metric === "string"
      ? metric
      : metric.name === "loss"
        ? `the loss of ${contexts[which].traits.name}`
        : metric.name,
  );
  if (old === own) return usual[1];
  return refuse(
    `The old model is usually scored by ${old}, but the new one by ${own}. Say which ${showOption("metric")} to compare them by.`,
  );
}
