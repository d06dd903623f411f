// Which metrics score a model, where they may be named or left to its objective.
import { checkObjectiveShape, keptData, sideColumnsOf } from "@gbt/booster/internal";
import { GbtError, type Metric, type Objective, type OtherOptions, showOption } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import type { Predictor } from "@gbt/predict";
import type { Catalog, Labels, MetricChoice, Traits } from "../catalog.js";
import { optionsIn } from "../learner.js";
import { withoutFeatures } from "../rows/without-features.js";
import { type ScoringOptions, scoringOptions } from "./options.js";

export interface NamedScoringOptions extends ScoringOptions {
  readonly metrics?: MetricChoice;
  /** Your own, for a model from a file, which holds no code. Its loss or its metric is then the default. */
  readonly objective?: Objective;
}

export function namedScoringOptions({
  lossParameters,
}: Catalog): typeof scoringOptions & OtherOptions {
  const metrics = { aliases: ["eval_metric"] };
  const named: OtherOptions = { metrics, ...lossParameters };
  return {
    ...named,
    ...scoringOptions,
    objective: {},
  };
}

function givenObjective({ model: { link, outputs }, options }: Predictor): Objective | undefined {
  const { objective }: NamedScoringOptions = options;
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
export function withUsualSide(predictor: Predictor, catalog: Catalog): Predictor {
  const { model, options } = predictor;
  if ((options.metrics ?? options.metric) !== undefined) return predictor;
  const { name, side: read, loss, metric } = givenObjective(predictor) ?? catalog.traitsOf(model);
  const { side }: ScoringOptions = options;
  const objective = { name, metric, side: loss && read };
  return predictor.with({ side: sideColumnsOf({ side, objective }) });
}

/** What a model's metrics are chosen and made by. */
export interface MetricContext {
  readonly traits: Traits;
  readonly labels: Labels;
  /** Its objective's, or those given. */
  readonly settings: Record<string, unknown>;
}

export function metricContext(
  predictor: Predictor,
  rows: MatrixData,
  catalog: Catalog,
): MetricContext {
  const { model, options } = predictor;
  const settings = { ...model.objective.parameters, ...optionsIn(catalog.lossParameters, options) };
  const labels = labelsOf(keptData(withoutFeatures(rows)));
  return {
    traits: givenObjective(predictor) ?? catalog.traitsOf(model, settings),
    labels: { targets: rows.targets ?? 1, every: (test) => labels.every(test) },
    settings,
  };
}

export type UsualMetrics = (
  traits: Traits,
  labels: Labels,
  settings: object,
  rows: MatrixData,
) => MetricChoice;

/** Those that are named, or else the `usual` ones. */
export function chosenMetrics(
  predictor: Predictor,
  rows: MatrixData,
  catalog: Catalog,
  usual: UsualMetrics,
): Metric[] {
  const { traits, labels, settings } = metricContext(predictor, rows, catalog);
  const { metrics: names = usual(traits, labels, settings, rows) }: NamedScoringOptions =
    predictor.options;
  catalog.checkSettings(predictor.options, predictor.model.objective, names);
  catalog.checkHasProbabilities(traits, names);
  return catalog.metrics(names, settings);
}
