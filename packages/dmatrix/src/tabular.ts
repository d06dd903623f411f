import { type Absent, GbtError, type WarningHandler } from "@gbt/core";
import { canonicalOptions, checkType, show, warnOnConsole } from "@gbt/core/internal";
import { withMissing, withMissingWords, withTextClasses } from "./column-views.js";
import { inferFeature, warnIfQuantities } from "./features.js";
import { inferLabels } from "./labels.js";
import { allocateValues, type MatrixData } from "./matrix-data.js";
import { type TableLike, toTable } from "./memory-table.js";
import { readRowValues } from "./row-values.js";
import { SparseTable, sparseTableData } from "./sparse-table.js";
import type { Column } from "./table.js";

/** Says which columns of a table are what. Every other column is a feature. */
export interface TableOptions {
  /**
   * The column to predict. Text and booleans are classes. Several are as many numeric targets or,
   * for survival:aft, the lower and upper bounds.
   */
  readonly target?: string | readonly string[];
  /** For ranking, the column that says which group, or query, each row is in. */
  readonly group?: string;
  /** The column of row weights. A row of zero weight is left out of training. */
  readonly weight?: string;
  /** The column where each row's margin starts, or one column per output. */
  readonly baseMargin?: string | readonly string[];
  /** Columns to leave out. */
  readonly ignore?: string | readonly string[];
  /** Columns whose values are categories even though they look like numbers. */
  readonly categorical?: string | readonly string[];
  /** More words, or numbers in features, that mean "missing". The model remembers them. */
  readonly missing?: string | number | readonly (string | number)[];
  /** For a LibSVM file: what the entries that it leaves out are. Default "missing". */
  readonly absent?: Absent;
  /** Skip rows whose label, weight or base margin is missing or infinite, instead of refusing. */
  readonly dropInvalidRows?: boolean;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

export const tableOptions = {
  target: {},
  weight: {},
  group: {},
  baseMargin: {},
  ignore: {},
  categorical: {},
  missing: {},
  absent: {},
  dropInvalidRows: {},
};

/** Infers a schema from a table, and encodes the table by it. */
export function tableData(source: TableLike, given: TableOptions): MatrixData {
  const options: TableOptions = canonicalOptions(given, { ...tableOptions, onWarning: {} });
  const { weight, group, dropInvalidRows, onWarning = warnOnConsole } = options;
  checkType("group", group, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  checkType("onWarning", onWarning, "function");
  const targets = targetNames(options.target);
  const marginNames = nameList("baseMargin", options.baseMargin);
  const ignore = nameList("ignore", options.ignore);
  const categorical = new Set(nameList("categorical", options.categorical));
  const missing = missingList(options.missing);

  const table = toTable(source);
  const { rows, place } = table;
  if (rows === 0) {
    throw new GbtError(
      "INVALID_SHAPE",
      `${table.source} has no rows, so there is nothing to learn from.`,
    );
  }
  if (table instanceof SparseTable) return sparseTableData(table, options, onWarning);
  if (options.absent !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `absent is for sparse data, but ${table.source} has a cell for every value. Leave it out.`,
    );
  }
  const roles = new Map<string, string>();
  const claim = (name: string, role: string): Column => {
    const column = table.column(name, `to use as ${role}`);
    if ((roles.get(name) ?? role) !== role) {
      throw new GbtError(
        "INVALID_PARAMETER",
        `Column ${show(name)} cannot be both ${roles.get(name)} and ${role}. Give it one role.`,
      );
    }
    roles.set(name, role);
    return withMissingWords(column, missing);
  };
  const labelColumns = targets.map((name) => claim(name, "the label (target)"));
  const target = targets.length > 1 ? targets : targets.at(0);
  const declaredClasses = typeof target === "string" && categorical.has(target);
  const columns = {
    labels: declaredClasses ? [withTextClasses(labelColumns[0], () => true)] : labelColumns,
    group: group === undefined ? undefined : claim(group, "the group"),
    weight: weight === undefined ? undefined : claim(weight, "the weight"),
    baseMargins: marginNames.map((name) => claim(name, "a base margin")),
  };
  for (const name of ignore) claim(name, "an ignored column");
  const featureColumns = table.columns.filter(({ name }) => !roles.has(name));
  for (const name of categorical) if (name !== target) claim(name, "a categorical feature");
  if (featureColumns.length === 0) {
    throw new GbtError(
      "INVALID_SHAPE",
      `${table.source} has no feature columns: every column is the target, a weight or ignored.`,
    );
  }

  const carried = readRowValues(columns, rows, place, {
    dropInvalidRows,
    onWarning,
  });
  const context = { rows, weights: carried.weights, place };
  const { classes, ...labels } = inferLabels(columns.labels, context);
  if (!declaredClasses) warnIfQuantities(targets[0], classes, "classes", onWarning);
  const values = allocateValues(rows, featureColumns.length);
  const encoded = new Float32Array(rows);
  const features = featureColumns.map((column, index) => {
    const declared = categorical.has(column.name);
    const feature = inferFeature(withMissing(column, missing), declared, context, encoded);
    if (!declared) warnIfQuantities(column.name, feature.categories, "categories", onWarning);
    storeColumn(values, index, encoded);
    return feature;
  });
  const baseMarginColumns = marginNames.length > 0 ? marginNames : undefined;
  const schema = { features, named: true, target, group, classes, baseMarginColumns, missing };
  return { schema, rows, values, ...labels, ...carried, place };
}

/** Copies one column into a row-major matrix. */
export function storeColumn(values: Float32Array, index: number, column: Float32Array): void {
  const stride = values.length / column.length;
  for (let row = 0; row < column.length; row++) values[row * stride + index] = column[row];
}

function missingList(value: TableOptions["missing"] = []): readonly string[] | undefined {
  // NaN, XGBoost's default, is missing anyway.
  const words = [value]
    .flat()
    .filter((word) => !Number.isNaN(word))
    .map((word) => (typeof word === "number" ? String(word) : word));
  for (const word of words) checkType("Each entry of missing", word ?? null, "string");
  return words.length > 0 ? words : undefined;
}

export function targetNames(target: TableOptions["target"]): readonly string[] {
  const names = nameList("target", target);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated === undefined) return names;
  throw new GbtError("INVALID_PARAMETER", `target lists ${show(repeated)} twice. List it once.`);
}

function nameList(option: string, value: string | readonly string[] = []): readonly string[] {
  const names = [value].flat();
  for (const name of names) checkType(`Each column name in ${option}`, name ?? null, "string");
  return names;
}
