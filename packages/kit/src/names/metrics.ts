// The metrics' names: XGBoost's, or else scikit-learn's.
import { didYouMean, GbtError, type Metric, shortestFloat32, show, showList } from "@gbt/core";
import * as scores from "@gbt/metrics";
import { levelsOf, type MetricOrName } from "@gbt/metrics/internal";
import { type Factory, make, optionsOf } from "./factory.js";

const METRICS = {
  rmse: scores.rmse,
  rmsle: scores.rmsle,
  mae: scores.mae,
  mape: scores.mape,
  wape: scores.wape,
  bias: scores.bias,
  r2: scores.r2,
  mphe: scores.mphe,
  quantile: scores.quantileLoss,
  coverage: ({ level }: { level?: number }) => scores.coverage(level),
  expectile: scores.expectileLoss,
  logloss: scores.logloss,
  error: ({ threshold }: { threshold?: number }) =>
    threshold === undefined ? scores.error : scores.errorAt(threshold),
  accuracy: scores.accuracy,
  precision: scores.classPrecision,
  recall: Object.assign(
    (options: { k?: number }) =>
      options.k === undefined ? scores.recall : scores.recallAt(options),
    { parameters: scores.recallAt.parameters },
  ),
  f1: scores.f1,
  brier: scores.brier,
  auc: scores.auc,
  aucpr: scores.aucpr,
  mlogloss: scores.mlogloss,
  merror: scores.merror,
  "poisson-nloglik": scores.poissonNloglik,
  "gamma-nloglik": scores.gammaNloglik,
  "gamma-deviance": scores.gammaDeviance,
  "tweedie-nloglik": scores.tweedieNloglik,
  "cox-nloglik": scores.coxNloglik,
  "aft-nloglik": scores.aftNloglik,
  "interval-regression-accuracy": scores.intervalAccuracy,
  ndcg: scores.ndcg,
  map: scores.averagePrecision,
  pre: scores.precision,
  mrr: scores.mrr,
  concordance: scores.concordance,
} satisfies Record<string, Factory<Metric>>;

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

/** A built-in metric, with a suffix such as `@10` where it takes one. */
export type MetricName =
  Stem | `${keyof typeof ARGUMENTS}@${number}` | `${"ndcg" | "map"}${"" | `@${number}`}-`;
export type MetricChoice = MetricName | Metric | readonly (MetricName | Metric)[];
/** The same, with names that are yet to be checked. */
export type UncheckedMetrics = MetricOrName | readonly MetricOrName[];
/** The built-in metrics' names, without suffixes. */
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
    if (stem === "coverage" || "level" in given) return optionsOf(METRICS.quantile);
    if (metric === "recall") return [];
    return optionsOf(METRICS[stem]).filter((name) => !(name in given));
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
    if (level === undefined) return { ...make<Metric>(METRICS[stem], options, given), name };
    const metric = make<Metric>(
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
export function overWholeGroups(name: string, options: LossOptions): MetricOrName {
  if (name !== "ndcg" && name !== "map") return name;
  return { ...make<Metric>(METRICS[name], options, { k: 0 }), name };
}
