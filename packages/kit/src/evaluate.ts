import { checkNotEmpty, Scorer } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkType,
  type Given,
  singleProcess,
  warnOnConsole,
} from "@gbt/core/internal";
import type { TableOptions } from "@gbt/dmatrix";
import { conform, keptRows, matrixOf } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { checkModel } from "@gbt/model/internal";
import { type PredictMatrixOptions, predictMatrix } from "@gbt/predict";
import { runtimeParameters } from "@gbt/runtime/internal";
import { checkLossOptions } from "./idle-options.js";
import { defaultMetric, type MetricChoice, metricsOf, metricsOption } from "./metrics.js";
import { lossParameters } from "./objectives.js";
import { pick } from "./recipe.js";
import type { Data } from "./train.js";

export interface EvaluateOptions
  extends Omit<PredictMatrixOptions, "output">,
    Pick<TableOptions, "target" | "group" | "weight" | "dropInvalidRows">,
    Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}

const OPTIONS = {
  ...{
    ...runtimeParameters,
    ...metricsOption,
    target: {},
    group: {},
    weight: {},
    dropInvalidRows: {},
  },
  ...{ ...lossParameters, rounds: {}, strict: {}, signal: {}, onWarning: {} },
};

/** Scores a model on labelled data: one number per metric, by name. Columns and the settings of metrics default to those of training. */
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
    group,
    weight,
    dropInvalidRows,
    strict,
    onWarning = warnOnConsole,
    ...rest
  } = named;
  checkType("group", group, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  checkType("strict", strict, "boolean");
  checkType("onWarning", onWarning, "function");
  const { schema, link, outputs } = model;
  const settings = { ...model.objective.parameters, ...pick(rest, Object.keys(lossParameters)) };
  const names = chosen ?? defaultMetric(model.objective.name, link, settings);
  checkLossOptions(rest, model.objective, names);
  const metrics = metricsOf(names, settings);

  const all = conform(data, schema, {
    labelled: true,
    absent: model.rules.absent,
    target,
    group,
    weight,
    dropInvalidRows,
    strict,
    onWarning,
  });
  const kept = keptRows(all);
  const { rows, baseMargins, place } = kept;
  checkNotEmpty("The data to score", rows, all.rows);
  const scorer = new Scorer("The data to score", kept, metrics, link, outputs, singleProcess);
  const [values] = kept.sparse ? [kept.sparse] : kept.batches(rows);
  // Unseen categories have been reported once already.
  const margins = await predictMatrix(
    model,
    matrixOf({ schema, rows, values, absentDeclared: true, baseMargins, place }),
    {
      ...pick(rest, [...Object.keys(runtimeParameters), "rounds", "signal"]),
      output: "margin",
      onWarning: () => {},
    },
  );
  const scores = await scorer.score(margins);
  for (const { name } of metrics.filter((_, i) => Number.isNaN(scores[i]))) {
    onWarning(
      `${name} is undefined (NaN) on this data. Check that it holds every class, and suits the metric.`,
    );
  }
  return Object.fromEntries(metrics.map(({ name }, i) => [name, scores[i]]));
}
