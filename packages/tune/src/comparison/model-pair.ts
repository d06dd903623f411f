// Two models and one set of rows, brought to the same labels and classes.
import { checkMetrics, checkNotEmpty } from "@gbt/booster/internal";
import { type ClassLabel, GbtError, type Metric, positiveIndex, show, showOption } from "@gbt/core";
import type { DMatrix, MatrixData, Table, TableLike } from "@gbt/dmatrix";
import { tableIfAny } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { type EncodedRows, Predictor, type PredictorOptions } from "@gbt/predict";
import {
  type LabelOptions,
  labelOptions,
  type OutputShape,
  shapeOf,
  withPositiveClass,
} from "../evaluation/options.js";
import { inGroups, marginsFor, scoresOn } from "../evaluation/predicted.js";
import type { Finding } from "../findings.js";
import {
  recastMargins,
  recastShape,
  type SharedClasses,
  sharedClasses,
  withClassNames,
  withSchema,
} from "./classes.js";
import { mapPair, mapPairAsync, type Pair, type PredictedModel } from "./paired.js";
import { encodeBoth, namingModel, sharedColumns, sharedRows } from "./reading.js";
import type { View } from "./search.js";

export class ModelPair {
  readonly models: Pair<Model>;
  /** Present if the models' classes differ. The rows' labels are then of these. */
  readonly shared?: SharedClasses;
  /** As they are scored. */
  readonly shapes: Pair<OutputShape>;
  readonly table?: Table;
  /** As each model reads them, and those of them that neither skips. */
  readonly rows: Pair<MatrixData>;
  readonly usable: Uint32Array;
  readonly findings: readonly Finding[];
  readonly #data: DMatrix | TableLike;
  readonly #predictors: Pair<Predictor>;
  readonly #columns: LabelOptions;
  readonly #ownShapes: Pair<OutputShape>;
  readonly #readers: Pair<Predictor>;
  readonly #encoded: Pair<EncodedRows>;

  constructor(predictors: Pair<Predictor>, data: DMatrix | TableLike) {
    const { positiveClass, independentRows } = predictors[1].options;
    this.#predictors = predictors;
    const given = mapPair(predictors, ({ model }) => model);
    this.models = withClassNames(given, positiveClass as ClassLabel | undefined);
    const shared = sharedClasses(this.models);
    this.shared = shared;
    this.#ownShapes = mapPair(this.models, (model, which) =>
      namingModel(which, () => shapeOf({ model, options: predictors[which].options })),
    );
    this.shapes = mapPair(this.#ownShapes, (own, which) =>
      shared ? recastShape(own, shared, which) : own,
    );
    this.#readers = mapPair(this.models, (model, which) => {
      const { strict, onWarning }: PredictorOptions = predictors[which].options;
      const reader = shared ? withSchema(model, { classes: shared.classes }) : model;
      return new Predictor(reader, { strict, onWarning });
    });

    this.table = tableIfAny(data);
    this.#data = this.table ?? data;
    const { columns, findings } = sharedColumns(
      this.models,
      this.table,
      labelOptions(predictors[1]),
      independentRows === true,
    );
    this.#columns = columns;
    this.findings = [...(shared?.findings ?? []), ...findings];
    this.#encoded = encodeBoth(this.#readers, this.#data, columns);
    this.rows = mapPair(this.#encoded, ({ rows }) => rows);
    this.usable = sharedRows(this.rows);
    checkNotEmpty("The data to score", this.usable.length, this.rows[1].rows);
  }

  /** Whether any groups are the data's own or a model's, which metrics score one by one as they did in training. */
  get hasQueries(): boolean {
    return (
      this.#columns.group === undefined ||
      this.models.some(
        ({ schema, objective }) => schema.group !== undefined || objective.task === "ranking",
      )
    );
  }

  /** Refuses a metric that does not suit each model, or would not mean the same for both. */
  checkMetric(metrics: Pair<Metric>): void {
    const [, { targets = 1 }] = this.rows;
    mapPair(this.shapes, (shape, which) =>
      namingModel(which, () => checkMetrics([metrics[which]], { ...shape, targets })),
    );
    checkSameMargins(metrics[1], this.shapes);
  }

  /** Refuses a metric that depends on a positive class on which the models differ. */
  async predicted(rows: MatrixData, metrics: Pair<Metric>): Promise<Pair<PredictedModel>> {
    const { shared, shapes } = this;
    const pair = await mapPairAsync(metrics, async (metric, which): Promise<PredictedModel> => {
      const own = await marginsFor(this.#predictors[which], this.#encoded[which]);
      const margins = shared
        ? recastMargins(own, this.#ownShapes[which], shared, which, metric.stepwise)
        : own;
      return { rows, margins, shape: shapes[which], metric };
    });
    await checkSamePositive(pair, inGroups(rows, this.usable));
    return pair;
  }

  /** Segments are described by the values themselves, so rows that were recoded are read again. */
  views(features: Pair<readonly number[]>): View[] {
    const options = { labelled: true, ...this.#columns, recode: undefined, onWarning() {} };
    return ([1, 0] as const)
      .filter((which) => features[which].length > 0)
      .map((which) => ({
        rows: this.#encoded[which].recode
          ? this.#readers[which].encode(this.#data, options).rows
          : this.rows[which],
        features: features[which],
      }));
  }
}

export function positiveOf({ schema }: OutputShape): ClassLabel | undefined {
  return schema.classes?.length === 2 ? schema.classes[positiveIndex(schema)] : undefined;
}

function checkSameMargins(metric: Metric, [old, own]: Pair<OutputShape>): void {
  if (!("beforeLink" in metric && metric.beforeLink) || old.link === own.link) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `The metric ${metric.name} scores margins, but the old model's link is ${old.link} and the new one's is ${own.link}. Give another ${showOption("metric")}.`,
  );
}

/** The models' positive classes may differ, if the score does not depend on which it is. */
async function checkSamePositive(pair: Pair<PredictedModel>, listed: Uint32Array): Promise<void> {
  const [old, own] = mapPair(pair, ({ shape }) => positiveOf(shape));
  if (old === undefined || own === undefined || old === own) return;
  for (const predicted of pair) {
    const { shape, metric } = predicted;
    const other = positiveOf(shape) === old ? own : old;
    const turned = { ...predicted, shape: withPositiveClass(shape, other) };
    const [[before], [after]] = await mapPairAsync([predicted, turned], (one) =>
      scoresOn(one, [metric], listed),
    );
    if (Object.is(before, after)) continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `The old model's positive class is ${show(old)}, but the new one's is ${show(own)}, and ${metric.name} depends on it. Choose one with ${showOption("positiveClass")}.`,
    );
  }
}
