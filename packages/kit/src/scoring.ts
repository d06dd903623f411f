// What evaluate, compare, permutationImportance and report share: labelled rows, and how to score them.

import { checkNotEmpty, checkObjectiveShape, Scorer, sideColumnsOf } from "@gbt/booster/internal";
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
import type { EncodedRows, Predictor } from "@gbt/predict";
import {
  labelOptions,
  scoringOptions as rowOptions,
  type ScoringOptions,
  shapeOf,
} from "@gbt/tune/internal";
import type { Data } from "./data.js";
import { checkLossOptions } from "./idle-options.js";
import {
  defaultMetrics,
  type MetricChoice,
  metricsOf,
  metricsOption,
  type UncheckedMetrics,
} from "./metrics.js";
import { lossParameters, traitsOf } from "./objectives.js";
import { pick } from "./recipe.js";

export interface EvaluateOptions extends ScoringOptions, Given<typeof lossParameters> {
  /** Default: the objective's metric. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
  /** Your own, for a model from a file, which holds no code. Its loss or its metric is then the default. */
  readonly objective?: Objective;
}

export const scoringOptions = { ...metricsOption, ...lossParameters, ...rowOptions, objective: {} };

function givenObjective(
  { link, outputs }: Model,
  { options: named }: Predictor,
): Objective | undefined {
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
export function withUsualSide(predictor: Predictor): Predictor {
  const { model, options: named } = predictor;
  if ((named.metrics ?? named.metric) !== undefined) return predictor;
  const { name, side: read, loss, metric } = givenObjective(model, predictor) ?? traitsOf(model);
  const { side }: EvaluateOptions = named;
  const objective = { name, metric, side: loss && read };
  return predictor.with({ side: sideColumnsOf({ side, objective }) });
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
  predictor: Predictor,
): { traits: Traits; labels: Labels; settings: Record<string, unknown> } {
  const settings = {
    ...model.objective.parameters,
    ...pick(predictor.options, Object.keys(lossParameters)),
  };
  const { targets, labels } = keptRows(rows);
  return {
    traits: givenObjective(model, predictor) ?? traitsOf(model, settings),
    labels: { targets, every: (test) => labels.every(test) },
    settings,
  };
}

/** Those that are named, or else the `usual` ones. */
export function chosenMetrics(
  model: Model,
  rows: MatrixData,
  predictor: Predictor,
  usual: UsualMetrics,
): Metric[] {
  const { traits, labels, settings } = metricContext(model, rows, predictor);
  const names =
    (predictor.options as EvaluateOptions).metrics ?? usual(traits, labels, settings, rows);
  checkLossOptions(predictor.options, model.objective, names);
  checkHasProbabilities(traits, names);
  return metricsOf(names, settings);
}

/** The labelled rows of positive weight, with each group's together. */
export class ScoredData {
  readonly encoded: EncodedRows;
  readonly metrics: readonly Metric[];
  readonly #predictor: Predictor;
  readonly #scorer: Scorer;

  /** `usual` gives the metrics, when none are named. */
  constructor(predictor: Predictor, data: Data, usual: UsualMetrics = defaultMetrics) {
    const { model } = predictor;
    const { schema } = model;
    const { model: view, rows: all } = predictor.encode(data, {
      labelled: true,
      ...labelOptions(withUsualSide(predictor)),
    });
    this.metrics = chosenMetrics(model, all, predictor, usual);

    const kept = keptRows(all);
    const { rows, baseMargins, place } = kept;
    // The model's margins have their origin already, so the labels are measured from 0.
    const exact = needsFloat64(model.rules) ? exactRows(all) : undefined;
    checkNotEmpty("The data to score", rows, all.rows);
    this.#scorer = new Scorer(
      "The data to score",
      { ...kept, exact },
      this.metrics,
      shapeOf(predictor),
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
    this.#predictor = predictor;
  }

  /** One score per metric, for these rows or changed ones, from so many trees. */
  async scores({
    rows = this.encoded.rows,
    trees = this.#predictor.trees,
  } = {}): Promise<number[]> {
    const margins = await this.#predictor.predict({ ...this.encoded, rows }, "margin", trees);
    scaleMargins(this.encoded.model.rules, margins);
    return this.#scorer.score(margins);
  }
}
