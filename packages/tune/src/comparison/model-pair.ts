// Two models and one set of rows, brought to the same labels and classes.
import { checkMetrics, checkNotEmpty } from "@gbt/booster/internal";
import { type ClassLabel, GbtError, type Metric, positiveIndex, show, showOption } from "@gbt/core";
import type { DMatrix, MatrixData, Table, TableLike } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { type EncodedRows, Predictor, type PredictorOptions } from "@gbt/predict";
import {
  type LabelOptions,
  labelOptions,
  type Shape,
  shapeOf,
  withPositiveClass,
} from "../evaluation/options.js";
import { inGroups, marginsFor, scoresOn } from "../evaluation/predicted.js";
import { tableIn } from "../evaluation/segments.js";
import type { Finding } from "../findings.js";
import {
  recastMargins,
  recastShape,
  type SharedClasses,
  sharedClasses,
  withClassNames,
  withSchema,
} from "./classes.js";
import { type Both, both, inTurn, type Rival } from "./paired.js";
import { about, encodeBoth, sharedColumns, sharedRows } from "./reading.js";
import type { View } from "./search.js";

export class Rivals {
  readonly models: Both<Model>;
  /** Present if the models' classes differ. The rows' labels are then of these. */
  readonly shared?: SharedClasses;
  /** As they are scored. */
  readonly shapes: Both<Shape>;
  readonly table?: Table;
  /** As each model reads them, and those of them that neither skips. */
  readonly rows: Both<MatrixData>;
  readonly usable: Uint32Array;
  readonly findings: readonly Finding[];
  readonly #data: DMatrix | TableLike;
  readonly #predictors: Both<Predictor>;
  readonly #columns: LabelOptions;
  readonly #ownShapes: Both<Shape>;
  readonly #readers: Both<Predictor>;
  readonly #encoded: Both<EncodedRows>;

  constructor(predictors: Both<Predictor>, data: DMatrix | TableLike) {
    const { positiveClass, independentRows } = predictors[1].options;
    this.#predictors = predictors;
    const given = both(predictors, ({ model }) => model);
    this.models = withClassNames(given, positiveClass as ClassLabel | undefined);
    const shared = sharedClasses(this.models);
    this.shared = shared;
    this.#ownShapes = both(this.models, (model, which) =>
      about(which, () => shapeOf({ model, options: predictors[which].options })),
    );
    this.shapes = both(this.#ownShapes, (own, which) =>
      shared ? recastShape(own, shared, which) : own,
    );
    this.#readers = both(this.models, (model, which) => {
      const { strict, onWarning }: PredictorOptions = predictors[which].options;
      const reader = shared ? withSchema(model, { classes: shared.classes }) : model;
      return new Predictor(reader, { strict, onWarning });
    });

    this.table = tableIn(data);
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
    this.rows = both(this.#encoded, ({ rows }) => rows);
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
  checkMetric(metrics: Both<Metric>): void {
    const [, { targets = 1 }] = this.rows;
    both(this.shapes, (shape, which) =>
      about(which, () => checkMetrics([metrics[which]], { ...shape, targets })),
    );
    checkSameMargins(metrics[1], this.shapes);
  }

  /** Refuses a metric that depends on a positive class on which the models differ. */
  async predicted(rows: MatrixData, metrics: Both<Metric>): Promise<Both<Rival>> {
    const { shared, shapes } = this;
    const pair = await inTurn(metrics, async (metric, which): Promise<Rival> => {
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
  views(features: Both<readonly number[]>): View[] {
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

export function positiveOf({ schema }: Shape): ClassLabel | undefined {
  return schema.classes?.length === 2 ? schema.classes[positiveIndex(schema)] : undefined;
}

function checkSameMargins(metric: Metric, [old, own]: Both<Shape>): void {
  if (!("beforeLink" in metric && metric.beforeLink) || old.link === own.link) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `The metric ${metric.name} scores margins, but the old model's link is ${old.link} and the new one's is ${own.link}. Give another ${showOption("metric")}.`,
  );
}

/** The models' positive classes may differ, if the score does not depend on which it is. */
async function checkSamePositive(pair: Both<Rival>, listed: Uint32Array): Promise<void> {
  const [old, own] = both(pair, ({ shape }) => positiveOf(shape));
  if (old === undefined || own === undefined || old === own) return;
  for (const rival of pair) {
    const { shape, metric } = rival;
    const other = positiveOf(shape) === old ? own : old;
    const turned = { ...rival, shape: withPositiveClass(shape, other) };
    const [[before], [after]] = await inTurn([rival, turned], (one) =>
      scoresOn(one, [metric], listed),
    );
    if (Object.is(before, after)) continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `The old model's positive class is ${show(old)}, but the new one's is ${show(own)}, and ${metric.name} depends on it. Choose one with ${showOption("positiveClass")}.`,
    );
  }
}
