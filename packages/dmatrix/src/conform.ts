// Gives new data the meaning that a training set had: the same columns in the same order, the same
// category codes, the same classes. So a row's score never depends on the batch that it came in.
import { GbtError, type Schema, type WarningHandler } from "@gbt/core";
import { counted, show, showList } from "@gbt/core/internal";
import { withMissing, withMissingWords, withTextClasses } from "./column-views.js";
import { firstInfinite } from "./dense.js";
import { DMatrix, dataOf } from "./dmatrix.js";
import { encodeFeature, infiniteFeature, reportUnseen, type UnseenPolicy } from "./features.js";
import { encodeLabels } from "./labels.js";
import { labelColumn, MatrixColumn } from "./matrix-columns.js";
import { allocateValues, type MatrixData } from "./matrix-data.js";
import { type TableLike, toTable } from "./memory-table.js";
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
    : conformTable(toTable(source), schema, options);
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
  const columnFor = (name: string, role: string): Column =>
    withMissingWords(table.column(name, `to use as ${role}`), schema.missing);
  let label = labelled ? columnFor(target as string, "the label (target)") : undefined;
  if (label && typeof schema.classes?.[0] === "string") {
    const classes = new Set(schema.classes);
    label = withTextClasses(label, (text) => classes.has(text));
  }
  const rowColumns = {
    label,
    weight: weight === undefined ? undefined : columnFor(weight, "the weight"),
    baseMargins: schema.baseMarginColumns?.map((name) => columnFor(name, "a base margin")),
  };
  const others = table.columns.filter(({ name }) => name !== target && name !== weight);
  const candidates = schema.named ? table : new Table(others, rows, place, table.source);
  const columns = matchColumns(candidates, true, schema, options.onWarning);

  const { weights, baseMargins } = readRowValues(rowColumns, rows, place, options);
  const context = { rows, weights, place };
  const labels = label && encodeLabels(label, schema.classes, context);
  const values = allocateValues(rows, columns.length);
  const encoded = new Float32Array(rows);
  schema.features.forEach((feature, index) => {
    encodeFeature(withMissing(columns[index], schema.missing), feature, context, encoded);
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
  const own = data.schema.features.map((_, index) => new MatrixColumn(data, index));
  const table = new Table(own, rows, place, "The DMatrix");
  const columns = matchColumns(
    table,
    data.schema.named,
    schema,
    options.onWarning,
  ) as MatrixColumn[];

  // A column is ready if its numbers already mean what they did in training.
  const missing = schema.missing === data.schema.missing ? undefined : schema.missing;
  const ready = schema.features.map(({ categories }, index) =>
    categories ? columns[index].holdsCodesOf(categories) : !columns[index].holdsText && !missing,
  );
  const unchanged =
    own.length === columns.length &&
    columns.every((column, index) => column.index === index && ready[index]);
  const values = unchanged ? data.values : allocateValues(rows, columns.length);
  const encoded = new Float32Array(unchanged ? 0 : rows);
  schema.features.forEach((feature, index) => {
    const column = columns[index];
    if (!unchanged) {
      if (ready[index]) for (let row = 0; row < rows; row++) encoded[row] = column.valueAt(row);
      else encodeFeature(withMissing(column, missing), feature, context, encoded);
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

/** Each feature's column: by name where both sides have names, and otherwise by position. */
function matchColumns(
  table: Table,
  named: boolean,
  { features, ...schema }: Schema,
  warn: WarningHandler,
): readonly Column[] {
  if (named && (schema.named || features.every(({ name }) => table.has(name)))) {
    return features.map(({ name }) => table.column(name, "that the model needs"));
  }
  const { columns } = table;
  if (columns.length !== features.length) {
    throw new GbtError(
      "INVALID_SHAPE",
      `The model takes ${counted(features.length, "feature")}, but the data has ${columns.length}. ` +
        "Without names to match, the columns must be the same as in training, in the same order.",
    );
  }
  if (named) {
    warn(
      "The model was trained without feature names, so the columns are taken in the order given: " +
        `${showList(columns.map(({ name }) => name))}. Name them f0, f1, … to match them by name.`,
    );
  }
  return columns;
}
