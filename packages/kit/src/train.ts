import { type BoostOptions, boost } from "@gbt/booster";
import {
  boosterParameters,
  checkNotEmpty,
  checkObjective,
  runOptions,
} from "@gbt/booster/internal";
import { GbtError, type Objective, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkType,
  type Given,
  resolveParameters,
  show,
  showList,
  warnOnConsole,
} from "@gbt/core/internal";
import { DMatrix, type TableLike, type TableOptions } from "@gbt/dmatrix";
import {
  conform,
  isArrayLike,
  matrixOf,
  Table,
  tableOptions,
  toTable,
} from "@gbt/dmatrix/internal";
import type { Model as TrainedModel } from "@gbt/model";
import { Model } from "@gbt/model/internal";
import { type HistOptions, hist } from "@gbt/split-hist";
import { histParameters } from "@gbt/split-hist/internal";
import { defaultMetric, type MetricChoice, metricsOf, metricsOption } from "./metrics.js";
import { type ObjectiveName, taskOf } from "./objectives.js";
import { declarations, type kitParameters } from "./parameters.js";

/** A table, an array of row objects, an object of columns, or a DMatrix. */
export type Data = TableLike | DMatrix;

export interface TrainOptions
  extends TableOptions,
    HistOptions,
    Omit<Given<typeof kitParameters>, "objective">,
    Omit<BoostOptions, "objective" | "splitFinder" | "valid" | "metrics" | "collective"> {
  /** Without one, text or boolean labels are classes and numbers get squared error. */
  readonly objective?: ObjectiveName | Objective;
  /** Data to score after each round: one set, called "valid", or several by name. */
  readonly valid?: Data | Readonly<Record<string, Data>>;
  /** Scored on `valid` (default: the objective's metric); without `valid`, on the training data. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}

const OPTIONS = { ...declarations, ...tableOptions, ...metricsOption, ...runOptions, valid: {} };

/**
 * Checks all that can be checked of `train`'s options without the data, so that a mistake shows
 * before a long read. Returns them under their own names: `max_depth` becomes `maxDepth`.
 */
export function checkOptions(options: TrainOptions): TrainOptions {
  const named: TrainOptions = canonicalOptions(options, OPTIONS);
  const { objective, metrics, onWarning } = named;
  const custom = typeof objective === "object";
  if (custom) checkObjective(objective);
  resolveParameters(declarations, { ...named, objective: custom ? undefined : objective });
  metricsOf(metrics ?? []);
  checkType("onWarning", onWarning, "function");
  return named;
}

/** Trains a model with exactly the settings given, and XGBoost's defaults for the rest. */
export async function train(data: Data, options: TrainOptions = {}): Promise<TrainedModel> {
  const named = checkOptions(options);
  const pick = (declared: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(named).filter(([name]) => name in declared));
  const { objective: given, numClass, valid, metrics, verbosity } = named;
  const onWarning = named.onWarning ?? (verbosity === 0 ? () => {} : warnOnConsole);

  const columns: TableOptions = pick(tableOptions);
  const matrix = matrixFor(data, columns, onWarning);
  const weightless = matrix.weights?.every((weight) => weight === 0);
  checkNotEmpty("The training data", weightless ? 0 : matrix.rows, matrix.rows);
  const task = taskOf(matrix, given, numClass);
  const { objective } = task;
  const { classes } = task.data.schema;
  if (
    objective.link === "argmax" &&
    classes?.some((label, index) => typeof label === "number" && label !== index)
  ) {
    onWarning(
      `${objective.name} predicts each class's index, and the labels (${showList(classes)}) are not ` +
        'their indices. For the labels, ask for output "class" (--output class).',
    );
  }
  const model = await boost(task.data, {
    ...pick({ ...boosterParameters, ...runOptions }),
    onWarning,
    objective,
    splitFinder: hist(pick(histParameters)),
    valid: valid === undefined ? undefined : validationSets(valid, task.data, columns, onWarning),
    metrics: metricsOf(
      metrics ?? (valid === undefined ? [] : defaultMetric(objective.name, objective.link)),
    ),
  });
  return given === undefined && model.classes
    ? new Model({ ...model, defaultOutput: "class" })
    : model;
}

function matrixFor(data: Data, columns: TableOptions, onWarning: WarningHandler): DMatrix {
  if (!(data instanceof DMatrix)) {
    const table = toTable(data);
    if (columns.target !== undefined) return DMatrix.fromTable(table, { ...columns, onWarning });
    throw new GbtError("INVALID_PARAMETER", "Name the column to predict with the target option.");
  }
  const [misplaced] = Object.keys(columns);
  if (misplaced === undefined) return data;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${misplaced} describes a table, but the data is already a DMatrix. Give it when making the DMatrix.`,
  );
}

/** Encodes validation tables by the training data's schema. */
function validationSets(
  valid: NonNullable<TrainOptions["valid"]>,
  { schema }: DMatrix,
  { weight, dropInvalidRows }: TableOptions,
  onWarning: WarningHandler,
): Record<string, DMatrix> {
  if (
    Array.isArray(valid) &&
    (valid[0] instanceof DMatrix || valid[0] instanceof Table || Array.isArray(valid[0]))
  ) {
    throw new GbtError(
      "INVALID_PARAMETER",
      "valid takes several data sets by name, not in an array: { first, second }.",
    );
  }
  const sets = isNamedSets(valid) ? Object.entries(valid) : [["valid", valid] as const];
  return Object.fromEntries(
    sets.map(([name, data]) => {
      if (data instanceof DMatrix) return [name, data];
      const table = toTable(data);
      const weighted = weight !== undefined && table.has(weight);
      if (weight !== undefined && !weighted) {
        onWarning(
          `The validation set ${show(name)} has no column ${show(weight)}, so its rows weigh the same.`,
        );
      }
      const options = {
        labelled: true,
        weight: weighted ? weight : undefined,
        dropInvalidRows,
        onWarning,
      };
      // A table from a file names itself in messages; one from memory needs the set's name.
      const place = (row: number): string => `${table.place(row)} of ${show(name)}`;
      const source =
        data instanceof Table
          ? table
          : new Table(table.columns, table.rows, place, `The validation set ${show(name)}`);
      return [name, matrixOf(conform(source, schema, options))];
    }),
  );
}

/** An object of columns holds arrays of plain values; an object of data sets holds anything else. */
function isNamedSets(
  valid: NonNullable<TrainOptions["valid"]>,
): valid is Readonly<Record<string, Data>> {
  if (typeof valid !== "object" || valid === null) return false;
  if (valid instanceof DMatrix || valid instanceof Table || isArrayLike(valid)) return false;
  const isRecord = (value: unknown): boolean =>
    Object.prototype.toString.call(value) === "[object Object]";
  const entries = Object.values(valid);
  return (
    entries.length > 0 && entries.every((entry) => isRecord(isArrayLike(entry) ? entry[0] : entry))
  );
}
