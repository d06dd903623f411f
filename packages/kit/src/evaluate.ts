import { checkMetrics, checkNotEmpty, Scorer } from "@gbt/booster/internal";
import { canonicalOptions, checkType, singleProcess, warnOnConsole } from "@gbt/core/internal";
import type { TableOptions } from "@gbt/dmatrix";
import { conform, keptRows, matrixOf } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { checkModel } from "@gbt/model/internal";
import { type PredictMatrixOptions, predictMatrix } from "@gbt/predict";
import { runtimeParameters } from "@gbt/runtime/internal";
import { defaultMetric, type MetricChoice, metricsOf, metricsOption } from "./metrics.js";
import type { Data } from "./train.js";

export interface EvaluateOptions
  extends Omit<PredictMatrixOptions, "output">,
    Pick<TableOptions, "weight" | "dropInvalidRows"> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
  /** The column of labels. Default: the one that the model was trained on. */
  readonly target?: string;
}

const OPTIONS = {
  ...{ ...runtimeParameters, ...metricsOption, target: {}, weight: {}, dropInvalidRows: {} },
  ...{ rounds: {}, strict: {}, signal: {}, onWarning: {} },
};

/** Scores a model on labelled data: one number per metric, by name. */
export async function evaluate(
  model: Model,
  data: Data,
  options: EvaluateOptions = {},
): Promise<Record<string, number>> {
  checkModel(model);
  const named: EvaluateOptions = canonicalOptions(options, OPTIONS);
  const {
    metrics: chosen,
    target,
    weight,
    dropInvalidRows,
    strict,
    onWarning = warnOnConsole,
    ...rest
  } = named;
  checkType("target", target, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  checkType("strict", strict, "boolean");
  checkType("onWarning", onWarning, "function");
  const { schema, link, outputs } = model;
  const metrics = metricsOf(chosen ?? defaultMetric(model.objective.name, link));
  checkMetrics(metrics, outputs);

  const all = conform(data, schema, {
    labelled: true,
    target,
    weight,
    dropInvalidRows,
    strict,
    onWarning,
  });
  const kept = keptRows(all);
  const { rows, baseMargins, place } = kept;
  checkNotEmpty("The data to score", rows, all.rows);
  const scorer = new Scorer(kept, metrics, link, outputs, singleProcess);
  const [values] = kept.batches(rows);
  // Unseen categories have been reported once already.
  const margins = await predictMatrix(
    model,
    matrixOf({ schema, rows, values, baseMargins, place }),
    {
      ...rest,
      output: "margin",
      onWarning: () => {},
    },
  );
  const scores = await scorer.score(margins);
  for (const { name } of metrics.filter((_, i) => Number.isNaN(scores[i]))) {
    onWarning(`${name} is undefined (NaN) on this data. Check that it holds every class.`);
  }
  return Object.fromEntries(metrics.map(({ name }, i) => [name, scores[i]]));
}
