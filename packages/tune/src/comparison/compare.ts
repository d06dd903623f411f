import {
  type ClassLabel,
  GbtError,
  type Given,
  type Metric,
  resolveParameters,
  showOption,
  taskOf,
} from "@gbt/core";
import { type Data, type DMatrix, gatherRows, type MatrixData, type TableLike } from "@gbt/dmatrix";
import { checkModel, type Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { Catalog, MetricOrName } from "../catalog.js";
import { givenMetric, isUndefined } from "../evaluation/evaluate.js";
import { withUsualSide } from "../evaluation/metric-choice.js";
import { type OutputShape, type ScoringOptions, scoringOptions } from "../evaluation/options.js";
import { inGroups } from "../evaluation/predicted.js";
import {
  eachPart,
  type Part,
  partsBy,
  remarkOnDividedGroups,
  type SegmentBy,
} from "../evaluation/segments.js";
import { type Finding, findingOf } from "../findings.js";
import { singleRows } from "../rows/units.js";
import { withoutFeatures } from "../rows/without-features.js";
import { trustedVerdict, type Unseen, unitsOf, unseenRows } from "./evidence.js";
import { ModelPair, positiveOf } from "./model-pair.js";
import { type Difference, mapPair, type Pair, PairedScores, type Verdict } from "./paired.js";
import { namingModel } from "./reading.js";
import { leadingFeatures, type SegmentSearch, searchSegments } from "./search.js";
import { sharedMetric } from "./shared-metric.js";

/** The rows, queries or groups that bounds need. Segments are many, and some would pass on a few lucky ones. */
const LEAST_UNITS = { all: 2, segment: 10 };

const REQUIREMENTS: Record<"better" | "no-worse", readonly Verdict[]> = {
  better: ["better"],
  "no-worse": ["better", "tied"],
};

const PARAMETERS = {
  require: { type: "choice", choices: ["better", "no-worse"], help: "" },
  keepSeenRows: { type: "boolean", help: "" },
  independentRows: { type: "boolean", help: "" },
} as const;

const comparisonOptions = { ...scoringOptions, ...PARAMETERS, metric: {}, by: {} };

/** What `compare` scores both models by, and how it divides the rows. */
export interface ComparisonOptions extends ScoringOptions, Given<typeof PARAMETERS> {
  readonly metric: Metric;
  /** What divides the rows into segments. */
  readonly by?: SegmentBy;
}

export interface SegmentDifference extends Difference, Pick<Part, "segment"> {}

/** Two models' scores on the same rows, with bounds on their difference. */
export interface Comparison extends Difference {
  readonly metric: string;
  /** How many observations the bounds rest on: rows, or sets of rows that were resampled together. */
  readonly observations: number;
  /** Of two classes, the one that the metric speaks of. */
  readonly positiveClass?: ClassLabel;
  /** With `require`, whether the verdict meets it. */
  readonly passed?: boolean;
  /** From the greatest gain to the greatest loss. */
  readonly segments: readonly SegmentDifference[];
  readonly findings: readonly Finding[];
}

/** What differs between a metric that is given and one that is named. */
interface Comparer {
  /** One metric, as each model's outputs need it. */
  metricFor(rows: MatrixData, shapes: Pair<OutputShape>): Pair<Metric>;
  /** Whether either is a ranker, where its file does not say so. */
  readonly ranks?: boolean;
  /** With this, segments are sought when `by` is not given. */
  readonly search?: SegmentSearch;
}

/** Scores two models on the same rows, and tells whether the difference is more than chance. */
export async function compare(
  oldModel: Model,
  newModel: Model,
  data: DMatrix | TableLike,
  options: ComparisonOptions,
): Promise<Comparison> {
  const models = [oldModel, newModel] as const;
  const predictors = predictorsOf(models, options ?? {});
  const metric = givenMetric("metric", predictors[1].options.metric);
  return compareWith(predictors, data, { metricFor: () => [metric, metric] });
}

/** The same, but the metric may be named, or left to the objectives; and segments are sought unasked. */
export async function compareByName(
  models: Pair<Model>,
  data: Data,
  options: Omit<ComparisonOptions, "metric"> & { readonly metric?: MetricOrName },
  catalog: Catalog,
  search?: SegmentSearch,
): Promise<Comparison> {
  const [old, own] = predictorsOf(models, options, { ...catalog.lossParameters, objective: {} });
  const predictors = [old, withUsualSide(own, catalog)] as const;
  return compareWith(predictors, data, {
    metricFor: (rows, shapes) => sharedMetric(predictors, shapes, rows, catalog),
    ranks: models.some((model) => taskOf(catalog.traitsOf(model)) === "ranking"),
    search,
  });
}

/** `more` declares the caller's own options. */
function predictorsOf(models: Pair<Model>, options: ScoringOptions, more = {}): Pair<Predictor> {
  mapPair(models, (model, which) => namingModel(which, () => checkModel(model)));
  return mapPair(
    models,
    (model) => new Predictor(model, options, { ...comparisonOptions, ...more }),
  );
}

async function compareWith(
  predictors: Pair<Predictor>,
  data: Data,
  { metricFor, ranks, search }: Comparer,
): Promise<Comparison> {
  const [, { options: named, signal, onWarning }] = predictors;
  const { require, keepSeenRows, independentRows } = resolveParameters(PARAMETERS, named);
  const findings: Finding[] = [];
  const report = (...found: readonly Finding[]): void => {
    for (const finding of found) onWarning(finding.message, finding);
    findings.push(...found);
  };

  const given = mapPair(predictors, ({ model }) => model);
  const modelPair = new ModelPair(predictors, await gatherRows(data, signal));
  const { table, usable } = modelPair;
  const [, rows] = modelPair.rows;
  if (independentRows && rows.groups)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("independentRows")} has no use with groups, which are resampled whole. Leave it out.`,
    );
  const metrics = metricFor(rows, modelPair.shapes);
  modelPair.checkMetric(metrics);
  const [, metric] = metrics;
  // A column that is named only to resample by must not turn auc into a mean over groups.
  const groups =
    ranks || metric.scope === "group" || modelPair.hasQueries ? rows.groups : undefined;
  const labelled = { ...withoutFeatures(rows), groups };
  const unseen: Unseen = keepSeenRows
    ? { listed: usable, flattered: [false, false], findings: [] }
    : unseenRows(modelPair, groups);
  const { units, findings: repeats } = independentRows
    ? { units: singleRows(rows.rows), findings: [] }
    : unitsOf(modelPair, unseen.listed);
  const listed = inGroups(labelled, unseen.listed);
  const stated =
    named.by === undefined ? undefined : partsBy(named.by as SegmentBy, table, rows, listed);

  const paired = await PairedScores.of(
    await modelPair.predicted(labelled, metrics),
    listed,
    units,
    signal,
  );
  const differenceOn = async (own: Uint32Array, least: number): Promise<Difference> => {
    const difference = await paired.difference(own, least);
    return { ...difference, verdict: trustedVerdict(difference.verdict, unseen.flattered) };
  };
  const overall = await differenceOn(listed, LEAST_UNITS.all);
  if (Number.isNaN(overall.old) || Number.isNaN(overall.new))
    throw new GbtError("INVALID_METRIC", isUndefined(metric.name));
  const observations = paired.unitsIn(listed);
  report(...modelPair.findings, ...unseen.findings, ...repeats);
  if (Number.isNaN(overall.lower)) report(noBounds(metric, observations, listed.length));

  remarkOnDividedGroups(stated ?? [], labelled, [metric], onWarning);
  const searched = { listed, units: observations < listed.length ? units : undefined };
  const parts =
    stated ??
    (search
      ? await searchSegments(
          paired,
          searched,
          modelPair.views(leadingFeatures(given, search)),
          search.findSegments,
        )
      : []);
  const segments = await eachPart(parts, signal, async ({ segment, listed: own }) => ({
    segment,
    ...(await differenceOn(own, LEAST_UNITS.segment)),
  }));
  const [oldPositive, newPositive] = mapPair(modelPair.shapes, positiveOf);
  return {
    metric: metric.name,
    ...overall,
    observations,
    ...(newPositive !== undefined && newPositive === oldPositive && { positiveClass: newPositive }),
    ...(require && { passed: REQUIREMENTS[require].includes(overall.verdict) }),
    segments: segments.sort((a, b) => (paired.gainOf(b) || 0) - (paired.gainOf(a) || 0)),
    findings,
  };
}

function noBounds({ name }: Metric, observations: number, rows: number): Finding {
  const cause =
    observations >= LEAST_UNITS.all
      ? `${name} is infinite, or is undefined once one row or group is left out`
      : rows > 1
        ? "all the rows are of one group"
        : "there is only one row";
  return findingOf(
    "remark",
    "UNDEFINED_METRIC",
    `The difference has no interval, since ${cause}. Give more data.`,
  );
}
