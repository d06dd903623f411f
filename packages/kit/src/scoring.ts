// What evaluate, compare, permutationImportance and report share: labelled rows, and how to score them.

import { checkNotEmpty, checkObjectiveShape, Scorer } from "@gbt/booster/internal";
import {
  GbtError,
  type Given,
  type Metric,
  type Objective,
  showOption,
  singleProcess,
} from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { exactRows, keptRows } from "@gbt/dmatrix/internal";
import { checkHasProbabilities, type Labels, type Traits } from "@gbt/metrics/internal";
import type { Model } from "@gbt/model";
import { needsFloat64, scaleMargins } from "@gbt/model/internal";
import { type Encoded, encode, predictEncoded, type Request } from "@gbt/predict/internal";
import {
  decisionOf,
  labelOptions,
  scoringOptions as rowOptions,
  type ScoringOptions,
} from "@gbt/tune/internal";
import type { Data } from "./data.js";
import { checkLossOptions } from "./idle-options.js";
import { defaultMetrics, type MetricChoice, type UncheckedMetrics, metricsOf, metricsOption } from "./metrics.js";
import { lossParameters, traitsOf } from "./objectives.js";
import { pick } from "./recipe.js";
import { sideColumnsOf } from "./side-columns.js";

export interface EvaluateOptions extends ScoringOptions, Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
  /** Your own, for a model from a file, which holds no code. Its loss or its metric is then the default. */
  readonly objective?: Objective;
}

export const scoringOptions = { ...metricsOption, ...lossParameters, ...rowOptions, objective: {} };

function givenObjective({ link, outputs }: Model, { named }: Request): Objective | undefined {
  const { objective }: EvaluateOptions = named;
  if (objective === undefined) return undefined;
  checkObjectiveShape(objective);
  if (objective.link === link && [outputs, "perTarget"].includes(objective.outputs ?? 1))
    return objective;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("objective")} has another link or number of outputs than the model. Give the one that it was trained with.`,
  );
}

/** Where no metric is named, an objective's loss or its own metric will be the one, and needs its side columns. */
export function withUsualSide(model: Model, request: Request): Request {
  const { named } = request;
  if ((named.metrics ?? named.metric) !== undefined) return request;
  const { name, side: read, loss, metric } = givenObjective(model, request) ?? traitsOf(model);
  const { side }: EvaluateOptions = named;
  const objective = { name, metric, side: loss && read };
  return { ...request, named: { ...named, side: sideColumnsOf({ side, objective }) } };
}

export type UsualMetrics = (
  traits: Traits,
  labels: Labels,
  settings: object,
  rows: MatrixData,
) => UncheckedMetrics;

/** What a model's metrics are chosen and made by. `settings` are its objective's, or those given. */
export function metricContext(
  model: Model,
  rows: MatrixData,
  request: Request,
): { traits: Traits; labels: Labels; settings: Record<string, unknown> } {
  const settings = {
    ...model.objective.parameters,
    ...pick(request.named, Object.keys(lossParameters)),
  };
  const { targets, labels } = keptRows(rows);
  return {
    traits: givenObjective(model, request) ?? traitsOf(model, settings),
    labels: { targets, every: (test) => labels.every(test) },
    settings,
  };
}

/** Those that are named, or else the `usual` ones. */
export function chosenMetrics(
  model: Model,
  rows: MatrixData,
  request: Request,
  usual: UsualMetrics,
): Metric[] {
  const { traits, labels, settings } = metricContext(model, rows, request);
  const names = (request.named as EvaluateOptions).metrics ?? usual(traits, labels, settings, rows);
  checkLossOptions(request.named, model.objective, names);
  checkHasProbabilities(traits, names);
  return metricsOf(names, settings);
}

/** The labelled rows of positive weight, with each group's together. */
export class ScoredData {
  readonly encoded: Encoded;
  readonly metrics: readonly Metric[];
  readonly #request: Request;
  readonly #scorer: Scorer;

  /** `usual` gives the metrics, when none are named. */
  constructor(model: Model, data: Data, request: Request, usual: UsualMetrics = defaultMetrics) {
    const { link, outputs, schema } = model;
    const { model: view, rows: all } = encode(model, data, request, {
      labelled: true,
      ...labelOptions(withUsualSide(model, request)),
    });
    this.metrics = chosenMetrics(model, all, request, usual);

    const kept = keptRows(all);
    const { rows, baseMargins, place } = kept;
    // The model's margins have their origin already, so the labels are measured from 0.
    const exact = needsFloat64(model.rules) ? exactRows(all) : undefined;
    checkNotEmpty("The data to score", rows, all.rows);
    this.#scorer = new Scorer(
      "The data to score",
      { ...kept, exact },
      this.metrics,
      { link, outputs, ...decisionOf(model, request) },
      singleProcess,
    );
    const [values] = kept.sparse ? [kept.sparse] : kept.batches(rows);
    this.encoded = {
      model: view,
      rows: {
        schema,
        rows,
        values,
        typed: kept.typed,
        baseMargins,
        exactBaseMargins: exact?.baseMargins,
        place,
      },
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
}
