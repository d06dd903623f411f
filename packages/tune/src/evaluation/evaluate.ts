import { GbtError, type Metric, remark, show, showOption } from "@gbt/core";
import {
  type Data,
  type DMatrix,
  gatherRows,
  type MatrixData,
  type TableLike,
  tableIfAny,
} from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { Catalog } from "../catalog.js";
import { usedRows } from "../rows/columns.js";
import { withoutFeatures } from "../rows/without-features.js";
import {
  chosenMetrics,
  type NamedScoringOptions,
  namedScoringOptions,
  withUsualSide,
} from "./metric-choice.js";
import { labelOptions, type ScoringOptions, scoringOptions, shapeOf } from "./options.js";
import { byName, inGroups, marginsFor, scoresOn } from "./predicted.js";
import { partsBy, type SegmentBy, type SegmentScores, scoresBySegment } from "./segments.js";

/** What `evaluate` scores by, and how it reads the rows. */
export interface EvaluationOptions extends ScoringOptions {
  readonly metrics: Metric | readonly Metric[];
}

/** The scores of all the rows, and of each segment. */
export interface SegmentedScores {
  readonly scores: Record<string, number>;
  readonly segments: SegmentScores[];
}

/** Scores a model on labelled data: one number per metric, by name. With `by`, each segment is scored too. */
export function evaluate(
  model: Model,
  data: DMatrix | TableLike,
  options: EvaluationOptions & { readonly by: SegmentBy },
): Promise<SegmentedScores>;
export function evaluate(
  model: Model,
  data: DMatrix | TableLike,
  options: EvaluationOptions,
): Promise<Record<string, number>>;
export async function evaluate(
  model: Model,
  data: DMatrix | TableLike,
  options: Partial<EvaluationOptions> = {},
): Promise<Record<string, number> | SegmentedScores> {
  const predictor = new Predictor(model, options, { ...scoringOptions, metrics: {}, by: {} });
  const metrics = [predictor.options.metrics].flat().map((own) => givenMetric("metrics", own));
  return evaluateWith(predictor, data, () => metrics);
}

/** The same, but metrics may be named, and default to the objective's. */
export async function evaluateByName(
  model: Model,
  data: Data,
  options: NamedScoringOptions,
  catalog: Catalog,
): Promise<Record<string, number> | SegmentedScores> {
  const given = new Predictor(model, options, { ...namedScoringOptions(catalog), by: {} });
  const predictor = withUsualSide(given, catalog);
  return evaluateWith(predictor, data, (rows) =>
    chosenMetrics(predictor, rows, catalog, (traits, labels, settings) => [
      ...catalog.defaultMetrics(traits, labels, settings),
      ...catalog.quantileMetrics(traits),
    ]),
  );
}

/** Without a catalog, a name means nothing. */
export function givenMetric(option: string, given: unknown): Metric {
  if (typeof given === "object" && given !== null && !Array.isArray(given)) return given as Metric;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption(option)} needs a metric, such as rmse from @gbt/metrics, but got ${show(given)}. For names and defaults, use @gbt/kit.`,
  );
}

/** `metricsFor` may go by the labels. */
async function evaluateWith(
  predictor: Predictor,
  source: Data,
  metricsFor: (rows: MatrixData) => readonly Metric[],
): Promise<Record<string, number> | SegmentedScores> {
  const data = await gatherRows(source, predictor.signal);
  const encoded = predictor.encode(data, { labelled: true, ...labelOptions(predictor) });
  const { rows } = encoded;
  const metrics = metricsFor(rows);
  const shape = shapeOf(predictor);
  const listed = inGroups(rows, usedRows(rows));
  const by = predictor.options.by as SegmentBy | undefined;
  const parts = by === undefined ? undefined : partsBy(by, tableIfAny(data), rows, listed);

  const predicted = {
    margins: await marginsFor(predictor, encoded),
    rows: withoutFeatures(rows),
    shape,
  };
  const scores = byName(metrics, await scoresOn(predicted, metrics, listed));
  for (const { name } of metrics)
    if (Number.isNaN(scores[name]))
      remark(predictor.onWarning, "UNDEFINED_METRIC", isUndefined(name));
  if (!parts) return scores;
  return { scores, segments: await scoresBySegment(predicted, metrics, parts, predictor) };
}

export function isUndefined(metric: string): string {
  return `${metric} is undefined (NaN) on this data. Check that it holds every class, and suits the metric.`;
}
