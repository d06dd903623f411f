// @gbt/tune's compare, with metrics by name and @gbt/explain's search for segments.
import { GbtError, type Metric, show, showOption, taskOf } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { featureImportance } from "@gbt/explain";
import { findSegments } from "@gbt/explain/internal";
import { checkHasProbabilities, metricOfLink } from "@gbt/metrics/internal";
import type { Model } from "@gbt/model";
import type { Predictor } from "@gbt/predict";
import type { Comparison, ComparisonOptions } from "@gbt/tune";
import {
  compareWith,
  mapPair,
  type OutputShape,
  type Pair,
  predictorsOf,
} from "@gbt/tune/internal";
import type { Data } from "./data.js";
import { checkLossOptions } from "./idle-options.js";
import { defaultMetrics, type MetricName, metricsOf, readByMetrics } from "./metrics.js";
import { lossParameters, traitsOf } from "./objectives.js";
import { type EvaluateOptions, metricContext, withUsualSide } from "./scoring.js";

/** Segments are sought among so many of each model's most important features. */
const MOST_FEATURES = 64;

export interface CompareOptions
  extends Omit<EvaluateOptions, "metrics" | "eval_metric" | "evalMetric">,
    Omit<ComparisonOptions, "metric"> {
  /** Default: the objective's metric, if it is the same for both models. */
  readonly metric?: MetricName | Metric;
}

type Context = ReturnType<typeof metricContext>;

/** Scores two models on the same rows, tells whether the difference is more than chance, and where it is greatest. */
export async function compare(
  oldModel: Model,
  newModel: Model,
  data: Data,
  options: CompareOptions = {},
): Promise<Comparison> {
  const models = [oldModel, newModel] as const;
  const [old, given] = predictorsOf(models, options, { ...lossParameters, objective: {} });
  const predictors = [old, withUsualSide(given)] as const;
  const names = new Set(newModel.schema.features.map(({ name }) => name));
  // The columns that both have are searched once.
  const features = [
    leadingFeatures(oldModel, (name) => !names.has(name)),
    leadingFeatures(newModel, () => true),
  ] as const;
  return compareWith(predictors, data, {
    metricFor: (rows, shapes) => sharedMetric(models, shapes, rows, predictors[1]),
    ranks: models.some((model) => taskOf(traitsOf(model)) === "ranking"),
    search: { find: findSegments, features },
  });
}

function leadingFeatures(model: Model, isWanted: (name: string) => boolean): number[] {
  const indices = new Map(model.schema.features.map(({ name }, index) => [name, index]));
  return featureImportance(model)
    .filter(({ feature }) => isWanted(feature))
    .slice(0, MOST_FEATURES)
    .map(({ feature }) => indices.get(feature) as number);
}

function refuse(template: string): never {
  throw new GbtError("INVALID_PARAMETER", template);
}

function sharedMetric(
  models: Pair<Model>,
  shapes: Pair<OutputShape>,
  rows: MatrixData,
  predictor: Predictor,
): Pair<Metric> {
  const contexts = mapPair(models, (model) => metricContext(model, rows, predictor));
  const { metric: chosen = usualMetric(models, shapes, contexts) }: CompareOptions =
    predictor.options;
  if (Array.isArray(chosen) || (typeof chosen === "string" && chosen.includes(",")))
    refuse(
      `A verdict goes by one metric, but ${showOption("metric")} is ${show(chosen)}. Compare once for each.`,
    );
  checkLossOptions(predictor.options, models[1].objective, chosen);

  const [old, own] = mapPair(contexts, ({ settings }) => settings);
  // A quantile that is named by its level is found among each model's own.
  const namesLevel = typeof chosen === "string" && chosen.includes("@");
  for (const name of readByMetrics(chosen)) {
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
    checkHasProbabilities(isOdd ? { ...traits, metric: undefined } : traits, chosen);
    const found = metricsOf(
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
  contexts: Pair<Context>,
): MetricName | Metric {
  const usual = mapPair(contexts, ({ traits, labels, settings }, which) => {
    const { link, outputs } = shapes[which];
    return outputs === models[which].outputs
      ? (defaultMetrics(traits, labels, settings).at(-1) as MetricName | Metric)
      : (metricOfLink({ ...traits, link, outputs }, labels) as MetricName);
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
