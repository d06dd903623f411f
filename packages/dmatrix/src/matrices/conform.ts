// Gives new data the meaning that a training set had: the same columns in the same order, the same
// category codes, the same classes. So a row's score never depends on the batch that it came in.
import { type Absent, GbtError, type Schema, type WarningHandler } from "@gbt/core";
import { counted, remark, show, showList, showOption } from "@gbt/core/internal";
import { underscored } from "@gbt/model/internal";
import { encodeFeature, reportUnseen, type UnseenPolicy } from "../columns/features.js";
import {
  withMissing,
  withMissingWords,
  withOwnNotation,
  withTextClasses,
} from "../inference/column-views.js";
import { encodeLabels } from "../inference/labels.js";
import { targetNames } from "../inference/roles.js";
import { type TableLike, toTable } from "../tables/memory-table.js";
import { isSparse, selectColumns } from "../tables/sparse-rows.js";
import { SparseTable, sparseTableFor } from "../tables/sparse-table.js";
import { type Column, Table, type TextOptions } from "../tables/table.js";
import { checkFinite } from "./array-features.js";
import { DMatrix, dataOf } from "./dmatrix.js";
import { encodeColumns } from "./encode-columns.js";
import { labelColumns, MatrixColumn } from "./matrix-columns.js";
import { allocateValues, type MatrixData } from "./matrix-data.js";
import { storeColumn } from "./plain-numbers.js";
import { type DropPolicy, readRowValues } from "./row-values.js";
import { withTextOptions } from "./tabular.js";

export interface ConformOptions extends UnseenPolicy, DropPolicy, TextOptions {
  /** Whether labels and weights are wanted. Without them, every row must be fit to predict. */
  readonly labelled: boolean;
  /** What the model takes absent entries to be, unless sparse data says otherwise. */
  readonly absent: Absent;
  /** For a table: replaces each finite number of a numeric feature, before it is rounded to float32. */
  readonly recode?: (feature: number, value: number) => number;
  /** For a table: the columns of labels and of groups (default: the schema's), and of weights. */
  readonly target?: string | readonly string[];
  readonly group?: string;
  readonly weight?: string;
}

export function conform(
  source: DMatrix | TableLike,
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  if (source instanceof SparseTable)
    return conformMatrix(sparseTableFor(source, schema, options), schema, options);
  return source instanceof DMatrix
    ? conformMatrix(dataOf(source), schema, options)
    : conformTable(withTextOptions(toTable(source), options), schema, options);
}

function conformTable(table: Table, schema: Schema, options: ConformOptions): MatrixData {
  const { rows, place } = table;
  const { labelled, weight } = options;
  const targets = targetNames(options.target ?? schema.target);
  const group = options.group ?? (table.has(schema.group as string) ? schema.group : undefined);
  if (rows === 0 && table.columns.length === 0) {
    return { schema, rows, place, values: new Float32Array(0), labels: new Float32Array(0) };
  }
  if (labelled && targets.length === 0) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `Name the column of labels with ${showOption("target")}.`,
    );
  }
  const columnFor = (name: string, role: string): Column =>
    withMissingWords(table.column(name, `to use as ${role}`), schema.missing);
  let given = labelled ? targets.map((name) => columnFor(name, "the label (target)")) : [];
  if (typeof schema.classes?.[0] === "string") {
    const classes = new Set(schema.classes);
    given = given.map((column) => withTextClasses(column, (text) => classes.has(text)));
  } else given = given.map((column) => withOwnNotation(column, table, true));
  const rowColumns = {
    labels: given,
    group: labelled && group !== undefined ? columnFor(group, "the group") : undefined,
    weight:
      weight === undefined ? undefined : withOwnNotation(columnFor(weight, "the weight"), table),
    baseMargins: schema.baseMarginColumns?.map((name) =>
      withOwnNotation(columnFor(name, "a base margin"), table),
    ),
  };
  const others = table.columns.filter(({ name }) => ![...targets, weight, group].includes(name));
  const candidates = schema.named ? table : new Table(others, rows, place, table.source);
  const columns = matchColumns(candidates, true, schema, options.onWarning);

  const carried = readRowValues(rowColumns, rows, place, options);
  const context = { rows, weights: carried.weights, place };
  const labels = encodeLabels(given, schema.classes, context);
  const values = allocateValues(rows, columns.length);
  encodeColumns(columns, schema, { ...context, ...options, style: table.style }, values);
  return { schema, rows, values, ...labels, ...carried, place };
}

function conformMatrix(given: MatrixData, schema: Schema, options: ConformOptions): MatrixData {
  // Streamed values were encoded by the schema's features as they were stored.
  if (given.stored)
    return { ...given, schema, ...encodeLabels(labelColumns(given), schema.classes, given) };
  const data =
    isSparse(given.values) && !given.absentDeclared
      ? { ...given, values: { ...given.values, absent: options.absent } }
      : given;
  const { rows, place, baseMargins, groups } = data;
  const { labelled } = options;
  if ((options.target ?? options.weight ?? options.group) !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("target")}, ${showOption("weight")} and ${showOption("group")} name columns of a table, but a DMatrix or a LibSVM file carries its own.`,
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
  const kept = unchanged
    ? data.values
    : isSparse(data.values) && ready.every(Boolean)
      ? selectColumns(
          data.values,
          columns.map(({ index }) => index),
          own.length,
        )
      : undefined;
  const values = kept ? undefined : allocateValues(rows, columns.length);
  const encoded = new Float32Array(kept ? 0 : rows);
  schema.features.forEach((feature, index) => {
    const column = columns[index];
    if (values) {
      if (ready[index]) for (let row = 0; row < rows; row++) encoded[row] = column.valueAt(row);
      else encodeFeature(withMissing(column, missing), feature, context, encoded);
      storeColumn(values, index, encoded);
    }
    if (feature.levels !== undefined) {
      const codeAt = values ? (row: number): number => encoded[row] : column.valueAt;
      reportUnseen(column, feature.levels, codeAt, context, options);
    }
  });
  return {
    ...{ schema, rows, values: kept ?? (values as Float32Array), absentDeclared: true },
    ...encodeLabels(labelled ? labelColumns(data) : [], schema.classes, context),
    ...{ weights: context.weights, groups, baseMargins, place },
  };
}

/** Training skips a row of zero weight, so nothing has checked it yet; prediction does not. */
function checkZeroWeightRows({ values, baseMargins, rows, schema, place }: MatrixData): void {
  checkFinite(values, schema.features, { place });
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
    const spaced = (name: string): Column | undefined =>
      table.has(name)
        ? undefined
        : table.columns.find((column) => underscored(column.name) === name);
    return features.map(({ name }) => spaced(name) ?? table.column(name, "that the model needs"));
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
    remark(
      warn,
      "COLUMN_MATCHING",
      "The model was trained without feature names, so the columns are taken in the order given: " +
        `${showList(columns.map(({ name }) => name))}. Name them f0, f1, … to match them by name.`,
    );
  }
  return columns;
}
