// What evaluate, permutationImportance and report share: labelled rows, and how to score them.

import {
  checkNotEmpty,
  checkObjectiveShape,
  namedPositiveClass,
  Scorer,
} from "@gbt/booster/internal";
import { type ClassLabel, GbtError, type Metric, type Objective } from "@gbt/core";
import {
  checkType,
  type Given,
  remark,
  resolveParameters,
  showOption,
  singleProcess,
} from "@gbt/core/internal";
import type { TableOptions } from "@gbt/dmatrix";
import { exactRows, keptRows, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { isClassLink, needsFloat64, positiveIndex, scaleMargins } from "@gbt/model/internal";
import {
  type Encoded,
  encode,
  predictEncoded,
  type Request,
  type RowsOptions,
} from "@gbt/predict/internal";
import {
  checkHasProbabilities,
  defaultMetrics,
  type Labels,
  type Traits,
  traitsOf,
} from "./default-metrics.js";
import { checkLossOptions } from "./idle-options.js";
import { type MetricChoice, metricsOf, metricsOption } from "./metrics.js";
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
  /** Your own, for a model from a file, which holds no code. Its loss or its metric is then the default. */
  readonly objective?: Objective;
  /** Default: the model's own. */
  readonly positiveClass?: ClassLabel;
  readonly threshold?: number;
}

const DECISION = {
  positiveClass: { type: "label", help: "" },
  threshold: { type: "number", min: 0, max: 1, help: "" },
} as const;

export const scoringOptions = {
  ...metricsOption,
  ...lossParameters,
  ...DECISION,
  objective: {},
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

/** The model's positive class and threshold, or those that are given. */
function decisionOf(model: Model, { named }: Request): Pick<Model, "schema" | "threshold"> {
  const { positiveClass, threshold } = resolveParameters(DECISION, named);
  const { classes, link } = model;
  if (threshold !== undefined && !(classes?.length === 2 && isClassLink(link)))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("threshold")} is for a model of the probabilities of two classes. Leave it out.`,
    );
  const schema =
    positiveClass === undefined
      ? model.schema
      : { ...model.schema, positiveClass: namedPositiveClass(classes, positiveClass) };
  const turned =
    positiveIndex(schema) !== positiveIndex(model.schema) && model.threshold !== undefined;
  return {
    schema,
    threshold: threshold ?? (turned ? 1 - (model.threshold as number) : model.threshold),
  };
}

export type UsualMetrics = (
  traits: Traits,
  labels: Labels,
  settings: object,
  rows: MatrixData,
) => MetricChoice;

/** The labelled rows of positive weight, with each group's together. */
export class ScoredData {
  readonly encoded: Encoded;
  readonly metrics: readonly Metric[];
  readonly #request: Request;
  readonly #scorer: Scorer;

  /** `usual` gives the metrics, when none are named. */
  constructor(model: Model, data: Data, request: Request, usual: UsualMetrics = defaultMetrics) {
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
    const kept = keptRows(all);
    const traits = givenObjective(model, request) ?? traitsOf(model, settings);
    const labels: Labels = { targets: kept.targets, every: (test) => kept.labels.every(test) };
    const names = chosen ?? usual(traits, labels, settings, all);
    checkLossOptions(request.named, objective, names);
    checkHasProbabilities(traits, names);
    this.metrics = metricsOf(names, settings);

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
