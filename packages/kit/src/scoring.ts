// What evaluate, permutationImportance and report share: labelled rows, and how to score them.

import { checkNotEmpty, Scorer } from "@gbt/booster/internal";
import type { Metric } from "@gbt/core";
import { checkType, type Given, remark, singleProcess } from "@gbt/core/internal";
import type { TableOptions } from "@gbt/dmatrix";
import { exactRows, keptRows, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { needsFloat64, scaleMargins } from "@gbt/model/internal";
import {
  type Encoded,
  encode,
  predictEncoded,
  type Request,
  type RowsOptions,
} from "@gbt/predict/internal";
import { checkLossOptions } from "./idle-options.js";
import { defaultMetric, type MetricChoice, metricsOf, metricsOption } from "./metrics.js";
import { lossParameters } from "./objectives.js";
import { pick } from "./recipe.js";
import type { Data } from "./train.js";

export interface EvaluateOptions
  extends RowsOptions,
    Pick<TableOptions, "target" | "labels" | "group" | "weight" | "dropInvalidRows">,
    Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}

export const scoringOptions = {
  ...metricsOption,
  ...lossParameters,
  target: {},
  labels: {},
  group: {},
  weight: {},
  dropInvalidRows: {},
};

export function labelOptions({
  named,
}: Request): Pick<EvaluateOptions, "target" | "labels" | "group" | "weight" | "dropInvalidRows"> {
  const { target, labels, group, weight, dropInvalidRows }: EvaluateOptions = named;
  checkType("group", group, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  return { target, labels, group, weight, dropInvalidRows };
}

/** The labelled rows of positive weight, with each group's together. */
export class ScoredData {
  readonly encoded: Encoded;
  readonly metrics: readonly Metric[];
  readonly #request: Request;
  readonly #scorer: Scorer;

  /** `extra` gives metrics to follow the objective's, when none are named. */
  constructor(
    model: Model,
    data: Data,
    request: Request,
    extra: (rows: MatrixData) => MetricChoice = () => [],
  ) {
    const { objective, link, outputs, schema } = model;
    const { metrics: chosen }: EvaluateOptions = request.named;
    const { model: view, rows: all } = encode(model, data, request, {
      labelled: true,
      ...labelOptions(request),
    });
    const settings = {
      ...objective.parameters,
      ...pick(request.named, Object.keys(lossParameters)),
    };
    const names = chosen ?? [
      ...new Set([defaultMetric(objective.name, link, settings), extra(all)].flat()),
    ];
    checkLossOptions(request.named, objective, names);
    this.metrics = metricsOf(names, settings);

    const kept = keptRows(all);
    const { rows, baseMargins, place } = kept;
    // The model's margins have their origin already, so the labels are measured from 0.
    const exact = needsFloat64(model.rules) ? exactRows(all) : undefined;
    checkNotEmpty("The data to score", rows, all.rows);
    this.#scorer = new Scorer(
      "The data to score",
      { ...kept, exact },
      this.metrics,
      link,
      outputs,
      singleProcess,
    );
    const [values] = kept.sparse ? [kept.sparse] : kept.batches(rows);
    this.encoded = {
      model: view,
      rows: { schema, rows, values, baseMargins, exactBaseMargins: exact?.baseMargins, place },
    };
    this.#request = request;
  }

  /** One score per metric, for these rows or changed ones, from so many trees. */
  async scores({ rows = this.encoded.rows, trees = this.#request.trees } = {}): Promise<number[]> {
    const margins = await predictEncoded({ ...this.encoded, rows }, "margin", {
      ...this.#request,
      trees,
    });
    scaleMargins(this.encoded.model.rules, margins);
    return this.#scorer.score(margins);
  }

  async named(): Promise<Record<string, number>> {
    const scores = await this.scores();
    for (const { name } of this.metrics.filter((_, i) => Number.isNaN(scores[i])))
      remark(
        this.#request.onWarning,
        "UNDEFINED_METRIC",
        `${name} is undefined (NaN) on this data. Check that it holds every class, and suits the metric.`,
      );
    return Object.fromEntries(this.metrics.map(({ name }, i) => [name, scores[i]]));
  }
}
