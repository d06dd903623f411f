// The metrics' names: XGBoost's, or else scikit-learn's.
import { didYouMean, GbtError, type Metric, shortestFloat32, show, showList } from "@gbt/core";
import * as scores from "@gbt/metrics";
import {
  aftParameters,
  defaultMetrics as defaultsFor,
  expectileParameters,
  gainParameters,
  huberParameters,
  type Labels,
  levelsOf,
  type MetricOrName,
  quantileParameters,
  type RankingLookup,
  relevanceParameters,
  suitableMetrics as suitableFor,
  type Traits,
  tweedieParameters,
} from "@gbt/metrics/internal";
import { cook, type Recipe, recipe } from "./recipe.js";

const METRICS = {
  rmse: recipe(scores.rmse),
  rmsle: recipe(scores.rmsle),
  mae: recipe(scores.mae),
  mape: recipe(scores.mape),
  wape: recipe(scores.wape),
  bias: recipe(scores.bias),
  r2: recipe(scores.r2),
  mphe: recipe(scores.mphe, huberParameters),
  quantile: recipe(scores.quantileLoss, quantileParameters),
  coverage: recipe(({ level }: { level?: number }) => scores.coverage(level)),
  expectile: recipe(scores.expectileLoss, expectileParameters),
  logloss: recipe(scores.logloss),
  error: recipe(({ threshold }: { threshold?: number }) =>
    threshold === undefined ? scores.error : scores.errorAt(threshold),
  ),
  accuracy: recipe(scores.accuracy),
  precision: recipe(scores.classPrecision),
  recall: recipe(
    (options: { k?: number }) =>
      options.k === undefined ? scores.recall : scores.recallAt(options),
    relevanceParameters,
  ),
  f1: recipe(scores.f1),
  brier: recipe(scores.brier),
  auc: recipe(scores.auc),
  aucpr: recipe(scores.aucpr),
  mlogloss: recipe(scores.mlogloss),
  merror: recipe(scores.merror),
  "poisson-nloglik": recipe(scores.poissonNloglik),
  "gamma-nloglik": recipe(scores.gammaNloglik),
  "gamma-deviance": recipe(scores.gammaDeviance),
  "tweedie-nloglik": recipe(scores.tweedieNloglik, tweedieParameters),
  "cox-nloglik": recipe(scores.coxNloglik),
  "aft-nloglik": recipe(scores.aftNloglik, aftParameters),
  "interval-regression-accuracy": recipe(scores.intervalAccuracy),
  ndcg: recipe(scores.ndcg, gainParameters),
  map: recipe(scores.averagePrecision, relevanceParameters),
  pre: recipe(scores.precision, relevanceParameters),
  mrr: recipe(scores.mrr, relevanceParameters),
  concordance: recipe(scores.concordance),
} satisfies Record<string, Recipe<Metric>>;

type Stem = keyof typeof METRICS;

/** The option that a number after "@" sets. */
const ARGUMENTS = {
  error: "threshold",
  "tweedie-nloglik": "tweedieVariancePower",
  quantile: "level",
  coverage: "level",
  wape: "level",
  bias: "level",
  ndcg: "k",
  map: "k",
  pre: "k",
  mrr: "k",
  recall: "k",
};

export type MetricName =
  Stem | `${keyof typeof ARGUMENTS}@${number}` | `${"ndcg" | "map"}${"" | `@${number}`}-`;
export type MetricChoice = MetricName | Metric | readonly (MetricName | Metric)[];
/** The same, with names that are yet to be checked. */
export type UncheckedMetrics = MetricOrName | readonly MetricOrName[];
export const metricNames: readonly MetricName[] = Object.keys(METRICS) as Stem[];

/** The option's declaration: XGBoost calls it `eval_metric`. */
export const metricsOption = { metrics: { aliases: ["eval_metric"] } };

/** What the objective and the metrics are made with. */
export interface LossOptions {
  readonly lambdarankPairMethod?: string;
  readonly lambdarankNumPairPerSample?: number;
  readonly tweedieVariancePower?: number;
  readonly quantileAlpha?: number | readonly number[];
}

/** A name taken apart: "ndcg@5-" is ndcg with k 5, scoring 0 for a group without relevant rows. */
function parse(name: string): { stem: Stem; given: Record<string, number> } {
  const [, stem, argument, minus] = /^(.*?)(?:@(-?[\d.]+(?:e-?\d+)?))?(-?)$/s.exec(
    name,
  ) as RegExpExecArray;
  const option = ARGUMENTS[stem as keyof typeof ARGUMENTS];
  const badArgument =
    argument !== undefined &&
    (!option ||
      (option === "k" && !/^[1-9]\d*$/.test(argument)) ||
      (option === "level" && !(+argument >= 0 && +argument <= 1)));
  if (
    !Object.hasOwn(METRICS, stem) ||
    badArgument ||
    (minus && stem !== "ndcg" && stem !== "map")
  ) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `Unknown metric ${show(name)}.${didYouMean(name, metricNames)} The metrics are ${metricNames.join(", ")}; ` +
        "some take a number, as in error@0.7, coverage@0.9, tweedie-nloglik@1.2, ndcg@10, map@10, pre@10, mrr@10 and recall@10.",
    );
  }
  return {
    stem: stem as Stem,
    given: {
      ...(argument !== undefined && { [option]: Number(argument) }),
      ...(minus && { emptyScore: 0 }),
    },
  };
}

/** The options that some metrics read. Refuses a name that is not a metric's. */
export function readByMetrics(choice: UncheckedMetrics): string[] {
  return [choice].flat().flatMap((metric) => {
    if (typeof metric !== "string") return [];
    const { stem, given } = parse(metric);
    if (stem === "coverage" || "level" in given) return Object.keys(quantileParameters);
    if (metric === "recall") return [];
    return METRICS[stem].reads.filter((name) => !(name in given));
  });
}

/** A bare "coverage" is one for each quantile that is predicted. */
export function metricsOf(choice: UncheckedMetrics, options: LossOptions): Metric[] {
  const levels = levelsOf(options);
  return [choice].flat().flatMap((name) => {
    if (typeof name !== "string") return name;
    if (name === "coverage" && levels.length > 1)
      return [...new Set(levels)].flatMap((level) => metricsOf(`coverage@${level}`, options));
    const { stem, given } = parse(name);
    const { level = stem === "coverage" ? levels[0] : undefined } = given;
    if (level === undefined) return { ...cook<Metric>(METRICS[stem], options, given), name };
    const metric = cook<Metric>(
      METRICS[stem],
      { quantileAlpha: level },
      stem === "coverage" ? { level } : {},
    );
    const output = levels.indexOf(shortestFloat32(Math.fround(level)));
    if (levels.length === 0) return { ...metric, name };
    if (output >= 0) return { ...scores.ofOutput(metric, output, levels.length), name };
    throw new GbtError(
      "INVALID_PARAMETER",
      `The metric ${name} is of the quantile ${level}, but those predicted are ${showList(levels)}. Name one of them.`,
    );
  });
}

/** An objective that names a ranking metric without a cut-off means all of each group. */
function rankingLookup(options: LossOptions): RankingLookup {
  return (name) => {
    const metric =
      name === "ndcg" || name === "map"
        ? { ...cook<Metric>(METRICS[name], options, { k: 0 }), name }
        : name;
    return { metric, rule: metricsOf(metric, options)[0].labels };
  };
}

/** The metrics that suit an objective, of which there may be none. The last is the one to stop on. */
export function suitableMetrics(
  traits: Traits,
  labels: Labels,
  options: LossOptions,
): MetricOrName[] {
  return suitableFor(traits, labels, rankingLookup(options));
}

/** The same, but there must be one. */
export function defaultMetrics(
  traits: Traits,
  labels: Labels,
  options: LossOptions,
): MetricOrName[] {
  return defaultsFor(traits, labels, rankingLookup(options));
}
