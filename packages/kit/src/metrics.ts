import { GbtError, type Link, type Metric } from "@gbt/core";
import { didYouMean, show, showList } from "@gbt/core/internal";
import { auc, error, logloss, mae, merror, mlogloss, rmse } from "@gbt/metrics";
import { isSoftmaxLink } from "@gbt/model/internal";

const METRICS = { rmse, mae, logloss, error, auc, mlogloss, merror };

export type MetricName = keyof typeof METRICS;
export type MetricChoice = MetricName | Metric | readonly (MetricName | Metric)[];
export const metricNames: readonly MetricName[] = Object.keys(METRICS) as MetricName[];

/** The option's declaration: XGBoost calls it `eval_metric`. */
export const metricsOption = { metrics: { aliases: ["eval_metric"] } };

export function metricsOf(choice: MetricChoice): Metric[] {
  return [choice].flat().map((metric) => {
    if (typeof metric !== "string") return metric;
    if (Object.hasOwn(METRICS, metric)) return METRICS[metric];
    throw new GbtError(
      "INVALID_PARAMETER",
      `Unknown metric ${show(metric)}.${didYouMean(metric, metricNames)} The metrics are ${showList(metricNames)}.`,
    );
  });
}

/** XGBoost's default for the objective. A user's own objective gets its link's. */
export function defaultMetric(objective: string, link: Link): Metric {
  if (isSoftmaxLink(link)) return mlogloss;
  return link === "logistic" && objective !== "reg:logistic" ? logloss : rmse;
}
