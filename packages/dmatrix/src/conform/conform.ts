// Gives new data the meaning that a training set had: the same columns in the same order, the same
// category codes, the same classes. So a row's score never depends on the batch that it came in.
import {
  type Absent,
  GbtError,
  isSparse,
  type Schema,
  show,
  showColumn,
  showOption,
} from "@gbt/core";
import { type Content, encodeRow } from "@gbt/model/internal";
import { reportUnseen, type UnseenPolicy } from "../columns/changes.js";
import { readFeature } from "../columns/features.js";
import { readLabels } from "../columns/labels.js";
import { checkFinite } from "../encoding/array-features.js";
import { rowMajor } from "../encoding/array-options.js";
import { DMatrix, dataOf } from "../encoding/dmatrix.js";
import { withGivenLabels } from "../encoding/given-labels.js";
import type { IndexRule } from "../encoding/index-base.js";
import { sparseTableFor } from "../encoding/libsvm.js";
import { storeColumn } from "../encoding/store.js";
import { roleView } from "../inference/new-data.js";
import type { TableOptions } from "../inference/options.js";
import { SIDE, sideNames, targetNames } from "../inference/roles.js";
import { type DropPolicy, readRowValues } from "../inference/row-values.js";
import { codesIn, withMissing, withMissingWords } from "../inference/views.js";
import {
  allocateValues,
  type LabelFields,
  labelFields,
  type MatrixData,
  type TypedColumn,
} from "../matrices/matrix-data.js";
import { MemoryColumn } from "../tables/memory-column.js";
import { isNested, type TableLike, toTable } from "../tables/memory-table.js";
import { at, type RowContext } from "../tables/rows.js";
import { selectColumns } from "../tables/sparse-rows.js";
import { SparseTable } from "../tables/sparse-table.js";
import { type Column, rowIndex, Table, type TextOptions } from "../tables/table.js";
import { withTextOptions } from "../tables/text-options.js";
import { encodeColumns, type Recode } from "./encode-columns.js";
import { matchColumns } from "./match-columns.js";
import { labelColumns, MatrixColumn } from "./matrix-columns.js";
import { tableOfSparseRows } from "./sparse-objects.js";

export interface ConformOptions
  extends UnseenPolicy,
    DropPolicy,
    TextOptions,
    IndexRule,
    Pick<TableOptions, "labels" | "missingInTarget" | "side"> {
  /** Whether labels and weights are wanted. Without them, every row must be fit to predict. */
  readonly labelled: boolean;
  /** What the model takes absent entries to be, unless sparse data says otherwise. */
  readonly absent: Absent;
  readonly recode?: Recode;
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
  if (source instanceof DMatrix) return conformMatrix(dataOf(source), schema, options);
  if (isNested(source)) return conformNested(source, schema, options);
  const whole = tableOfSparseRows(source, schema, options.absent) ?? toTable(source);
  const [table, target] = withGivenLabels(withTextOptions(whole, options), options);
  return conformTable(table, schema, { ...options, target });
}

function labelsIn(
  columns: readonly Column[],
  { classes }: Schema,
  context: RowContext,
): LabelFields {
  return labelFields(readLabels(columns, classes, context), columns.length);
}

/** Each feature's column. Those that have another role, or are ignored, do not count by position. */
export function featureColumns(
  table: Table,
  schema: Schema,
  { target = schema.target, group = schema.group, weight, side, onWarning }: ConformOptions,
): readonly Column[] {
  if (schema.named) return matchColumns(table, true, schema, onWarning);
  const unused = [target, weight, group, side, schema.ignored].flat();
  const others = table.columns.filter(({ name }) => !unused.includes(name));
  return matchColumns(
    new Table(others, table.rows, table.place, table.source),
    true,
    schema,
    onWarning,
  );
}

function conformTable(table: Table, schema: Schema, options: ConformOptions): MatrixData {
  const { rows, place } = table;
  const { labelled, weight, missingInTarget } = options;
  const trained = targetNames(schema.target);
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
  const columnFor = (name: string, role: string): Column => table.column(name, `to use as ${role}`);
  const codesOf = (name: string): NonNullable<Schema["missingCodes"]> =>
    schema.missingCodes?.filter(({ column }) => column === name) ?? [];
  const numbersFor = (name: string, role: string): Column =>
    roleView(columnFor(name, role), table, schema, codesOf(name));
  const given = (labelled ? targets : []).map((name, index) => {
    const codes =
      missingInTarget === undefined
        ? codesOf(trained[index])
        : codesIn(schema.missing).map((code) => ({ column: name, code, missing: missingInTarget }));
    return roleView(columnFor(name, "the label (target)"), table, schema, codes, schema.classes);
  });
  const rowColumns = {
    labels: given,
    group:
      labelled && group !== undefined
        ? withMissingWords(columnFor(group, "the group"), schema.missing)
        : undefined,
    weight: weight === undefined ? undefined : numbersFor(weight, "the weight"),
    baseMargins: schema.baseMarginColumns?.map((name) => numbersFor(name, "a base margin")),
    side: new Map(sideNames(options.side).map((name) => [name, numbersFor(name, SIDE)])),
  };
  const columns = featureColumns(table, schema, options);

  const carried = readRowValues(rowColumns, rows, place, options);
  const context = { rows, weights: carried.weights, place };
  const labels = labelsIn(given, schema, context);
  const values = allocateValues(rows, columns.length);
  const typed = encodeColumns(
    columns,
    schema,
    { ...context, ...options, style: table.style },
    values,
  );
  return { schema, rows, values, typed, ...labels, ...carried, place };
}

/** Rows that give their values by position are each read as `model.predict` reads one. */
function conformNested(
  source: readonly ArrayLike<unknown>[],
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  const { features } = schema;
  const { labelled, recode } = options;
  const [rows, place] = [source.length, rowIndex];
  checkCarried({ ...options, labels: undefined }, schema, undefined);
  if (labelled && !options.labels)
    throw new GbtError(
      "INVALID_LABEL",
      `An array of rows has no labels. Give ${showOption("labels")} with it, or use DMatrix.dense(rows, { labels }).`,
    );
  const given = rowMajor("labels", options.labels, rows, "one per row and target").map((column) =>
    roleView(column, new Table([column], rows), schema, [], schema.classes),
  );
  const carried = readRowValues({ labels: given }, rows, place, options);
  const context = { rows, weights: carried.weights, place };

  const values = allocateValues(rows, features.length);
  const exact = new Float64Array(features.length);
  const typed = new Map<number, Content[] | Float64Array>();
  for (const [index, { content, notation }] of features.entries())
    if (content || notation?.kind === "date")
      typed.set(index, content ? [] : new Float64Array(rows));
  for (let row = 0; row < rows; row++) {
    try {
      const inputs: (number | Content)[] = [];
      encodeRow(schema, source[row], false, exact, typed.size > 0 ? inputs : undefined);
      for (const [index, column] of typed) column[row] = inputs[index];
    } catch (error) {
      if (!(error instanceof GbtError)) throw error;
      throw new GbtError(error.code, `${at(place, row)}: ${error.template}`);
    }
    for (let index = 0; recode && index < exact.length; index++)
      if (features[index].levels === undefined && !Number.isNaN(exact[index]))
        exact[index] = recode(index, exact[index]);
    values.set(exact, row * features.length);
  }
  features.forEach(({ name, levels }, index) => {
    if (levels === undefined) return;
    const column = new MemoryColumn(name, (row) => source[row][index]);
    reportUnseen(column, levels, (row) => values[row * features.length + index], context, options);
  });
  return { schema, rows, values, typed, ...labelsIn(given, schema, context), ...carried, place };
}

/** For data that has no named columns besides its features. */
function checkCarried(options: ConformOptions, schema: Schema, baseMargins: unknown): void {
  const misplaced = (["target", "labels", "weight", "group"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (misplaced) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for a table, but a DMatrix or a LibSVM file carries its own.`,
    );
  }
  if (schema.baseMarginColumns && !baseMargins) {
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `The model was trained with base margins (${schema.baseMarginColumns.map(show).join(", ")}), ` +
        "but this data has none. Give them in a table, or when making a DMatrix.",
    );
  }
}

function conformMatrix(given: MatrixData, schema: Schema, options: ConformOptions): MatrixData {
  // Streamed values were encoded by the schema's features as they were stored.
  if (given.stored) return { ...given, schema, ...labelsIn(labelColumns(given), schema, given) };
  const data =
    isSparse(given.values) && !given.absentDeclared
      ? { ...given, values: { ...given.values, absent: options.absent } }
      : given;
  const { rows, place, baseMargins, exactBaseMargins, groups } = data;
  const { labelled } = options;
  checkCarried(options, schema, baseMargins);
  if (isSparse(data.values)) refuseOrigins(schema);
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

  const typed = new Map<number, TypedColumn>();
  for (const [index, { name, content, length, notation }] of schema.features.entries()) {
    const cells = data.typed?.get(columns[index].index);
    const own = data.schema.features[columns[index].index];
    if (own.content !== content || own.length !== length)
      throw new GbtError(
        "INVALID_FEATURE",
        `Column ${showColumn(name)} is not the same kind of free text or list in the DMatrix and in the model. Give the table itself, or make the matrix with the same ${showOption("text")} and ${showOption("lists")}.`,
      );
    if (cells && (content || notation?.kind === "date")) typed.set(index, cells);
  }

  // A column is ready if its numbers already mean what they did in training.
  const missing =
    String(schema.missing) === String(data.schema.missing) ? undefined : schema.missing;
  const ready = schema.features.map((feature, index) =>
    feature.categories
      ? columns[index].holdsCodesOf(feature.categories)
      : feature.content || (columns[index].holdsNumbersOf(feature) && !missing),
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
  const encoded = new Float64Array(kept ? 0 : rows);
  schema.features.forEach((feature, index) => {
    const column = columns[index];
    if (values) {
      if (ready[index]) for (let row = 0; row < rows; row++) encoded[row] = column.valueAt(row);
      else {
        const needsDigits = feature.origins || data.schema.features[column.index].origins;
        readFeature(
          withMissing(needsDigits ? column.exact : column, missing),
          feature,
          context,
          encoded,
        );
      }
      storeColumn(values, index, ready[index] ? { name: feature.name } : feature, encoded);
    }
    if (feature.levels !== undefined) {
      const codeAt = values ? (row: number): number => encoded[row] : column.valueAt;
      reportUnseen(column, feature.levels, codeAt, context, options);
    }
  });
  return {
    ...{ schema, rows, values: kept ?? (values as Float32Array), absentDeclared: true },
    typed,
    ...labelsIn(labelled ? labelColumns(data) : [], schema, context),
    ...{ weights: context.weights, groups, baseMargins, exactBaseMargins, place },
    side: labelled ? data.side : undefined,
  };
}

/** Sparse values have been rounded already. */
function refuseOrigins({ features }: Schema): void {
  const name = features.find(({ origins }) => origins)?.name;
  if (name === undefined) return;
  throw new GbtError(
    "UNSUPPORTED",
    `The model needs more digits of ${showColumn(name)} than sparse data keeps. Give it a table, or dense rows.`,
  );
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
