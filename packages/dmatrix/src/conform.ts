// Gives new data the meaning that a training set had: the same columns in the same order, the same
// category codes, the same classes. So a row's score never depends on the batch that it came in.
import { type Feature, GbtError, type Schema } from "@gbt/core";
import { counted, show } from "@gbt/core/internal";
import { withMissing, withTextClasses } from "./column-views.js";
import { firstInfinite } from "./dense.js";
import { DMatrix, dataOf } from "./dmatrix.js";
import { encodeFeature, infiniteFeature, reportUnseen, type UnseenPolicy } from "./features.js";
import { encodeLabels } from "./labels.js";
import { allocateValues, labelsOf, type MatrixData } from "./matrix-data.js";
import { MemoryColumn, type TableLike, toTable } from "./memory-table.js";
import { type DropPolicy, readRowValues } from "./row-values.js";
import { type Column, Table } from "./table.js";
import { storeColumn } from "./tabular.js";

export interface ConformOptions extends UnseenPolicy, DropPolicy {
  /** Whether labels and weights are wanted. Without them, every row must be fit to predict. */
  readonly labelled: boolean;
  /** For a table: the columns of labels (default: the schema's target) and of weights. */
  readonly target?: string;
  readonly weight?: string;
}

export function conform(
  source: DMatrix | TableLike,
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  return source instanceof DMatrix
    ? conformMatrix(dataOf(source), schema, options)
    : conformTable(withMissing(toTable(source), schema.missing), schema, options);
}

function conformTable(table: Table, schema: Schema, options: ConformOptions): MatrixData {
  const { rows, place } = table;
  const { labelled, weight, target = schema.target } = options;
  if (rows === 0 && table.columns.length === 0) {
    return { schema, rows, place, values: new Float32Array(0), labels: new Float32Array(0) };
  }
  if (labelled && target === undefined) {
    throw new GbtError("INVALID_PARAMETER", "Name the column of labels with target (--target).");
  }
  let label = labelled ? table.column(target as string, "to use as the label (target)") : undefined;
  if (label && typeof schema.classes?.[0] === "string") {
    const classes = new Set(schema.classes);
    label = withTextClasses(label, (text) => classes.has(text));
  }
  const rowColumns = {
    label,
    weight: weight === undefined ? undefined : table.column(weight, "to use as the weight"),
    baseMargins: schema.baseMarginColumns?.map((name) =>
      table.column(name, "to use as a base margin"),
    ),
  };
  const others = table.columns.filter(({ name }) => name !== target && name !== weight);
  const byName = schema.named || schema.features.every(({ name }) => table.has(name));
  const columns = byName ? namedColumns(table, schema) : positionalColumns(others, schema);

  const { weights, baseMargins } = readRowValues(rowColumns, rows, place, options);
  const context = { rows, weights, place };
  const labels = label && encodeLabels(label, schema.classes, context);
  const values = allocateValues(rows, columns.length);
  const encoded = new Float32Array(rows);
  schema.features.forEach((feature, index) => {
    encodeFeature(columns[index], feature, context, encoded);
    if (feature.levels !== undefined) {
      reportUnseen(columns[index], feature.levels, (row) => encoded[row], context, options);
    }
    storeColumn(values, index, encoded);
  });
  return { schema, rows, values, labels, weights, baseMargins, place };
}

function conformMatrix(data: MatrixData, schema: Schema, options: ConformOptions): MatrixData {
  const { rows, place, baseMargins } = data;
  const { labelled } = options;
  if (options.target !== undefined || options.weight !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      "target and weight name columns of a table, but a DMatrix carries its own labels and weights.",
    );
  }
  if (schema.baseMarginColumns && !baseMargins) {
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `The model was trained with base margins (${schema.baseMarginColumns.map(show).join(", ")}), ` +
        "but this DMatrix has none. Give them when making it.",
    );
  }
  if (!labelled && data.weights) checkZeroWeightRows(data);
  const context = { rows, weights: labelled ? data.weights : undefined, place };
  const own = data.schema.features.map((feature, index) => new MatrixColumn(data, feature, index));
  const columns = (
    schema.named && data.schema.named
      ? namedColumns(new Table(own, rows, place, "The DMatrix"), schema)
      : positionalColumns(own, schema)
  ) as MatrixColumn[];

  const unchanged =
    own.length === columns.length &&
    columns.every(
      (column, index) => column.index === index && column.isEncodedAs(schema.features[index]),
    );
  const values = unchanged ? data.values : allocateValues(rows, columns.length);
  const encoded = new Float32Array(unchanged ? 0 : rows);
  schema.features.forEach((feature, index) => {
    const column = columns[index];
    if (!unchanged) {
      if (!column.isEncodedAs(feature)) encodeFeature(column, feature, context, encoded);
      else for (let row = 0; row < rows; row++) encoded[row] = column.valueAt(row);
      storeColumn(values, index, encoded);
    }
    if (feature.levels !== undefined) {
      const codeAt = (row: number): number => values[row * columns.length + index];
      reportUnseen(column, feature.levels, codeAt, context, options);
    }
  });
  const labels = labelled ? encodeLabels(labelColumn(data), schema.classes, context) : undefined;
  return { schema, rows, values, labels, weights: context.weights, baseMargins, place };
}

/** Training skips a row of zero weight, so nothing has checked it yet; prediction does not. */
function checkZeroWeightRows({ values, baseMargins, rows, schema, place }: MatrixData): void {
  const { features } = schema;
  const cell = firstInfinite(values, 0);
  if (cell >= 0) {
    const row = Math.floor(cell / features.length);
    throw infiniteFeature(place, row, features[cell % features.length].name, values[cell]);
  }
  const entry = baseMargins?.findIndex((margin) => !Number.isFinite(margin)) ?? -1;
  if (baseMargins && entry >= 0) {
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `At ${place(Math.floor((entry * rows) / baseMargins.length))}, the base margin is ` +
        `${baseMargins[entry]}, so the row cannot be predicted. Correct it, or remove the row.`,
    );
  }
}

function namedColumns(table: Table, { features }: Schema): Column[] {
  return features.map(({ name }) => table.column(name, "that the model needs"));
}

function positionalColumns(columns: readonly Column[], { features }: Schema): readonly Column[] {
  if (columns.length === features.length) return columns;
  throw new GbtError(
    "INVALID_SHAPE",
    `The model takes ${counted(features.length, "feature")}, but the data has ${columns.length}. ` +
      "Without names to match, the columns must be the same as in training, in the same order.",
  );
}

/** A matrix's labels as the user gave them. */
function labelColumn(data: MatrixData): MemoryColumn {
  const labels = labelsOf(data);
  const { classes, target = "labels" } = data.schema;
  return classes
    ? new MemoryColumn(target, (row) => classes[labels[row]])
    : MemoryColumn.of(target, data.exactLabels ?? labels);
}

/** One feature of a matrix, seen as a table column. */
class MatrixColumn extends MemoryColumn {
  readonly index: number;
  readonly valueAt: (row: number) => number;
  readonly #categories?: readonly string[];

  constructor({ values, schema }: MatrixData, { name, categories }: Feature, index: number) {
    const stride = schema.features.length;
    const valueAt = (row: number): number => values[row * stride + index];
    super(name, categories ? (row) => categories[valueAt(row)] : valueAt);
    this.index = index;
    this.valueAt = valueAt;
    this.#categories = categories;
  }

  /** Whether its numbers already mean what they did in training. Plain numbers count as codes. */
  isEncodedAs({ categories }: Feature): boolean {
    const own = this.#categories;
    return (
      !own || (own.length === categories?.length && own.every((text, i) => text === categories[i]))
    );
  }
}
