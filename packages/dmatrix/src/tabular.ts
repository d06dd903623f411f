import { type Absent, GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkType,
  missingWords,
  resolveParameters,
  show,
  warnOnConsole,
} from "@gbt/core/internal";
import { withMissingWords, withOwnNotation, withTextClasses } from "./column-views.js";
import { warnIfQuantities } from "./features.js";
import { inferFeatures } from "./infer-features.js";
import { inferLabels } from "./labels.js";
import type { MatrixData } from "./matrix-data.js";
import { type TableLike, toTable } from "./memory-table.js";
import { describeNotation } from "./notations.js";
import { readRowValues } from "./row-values.js";
import { SparseTable, sparseTableData } from "./sparse-table.js";
import { type Column, Table, type TextOptions, textParameters } from "./table.js";

/** Says which columns of a table are what. Every other column is a feature. */
export interface TableOptions<Name extends string = string> extends TextOptions {
  /**
   * The column to predict. Text and booleans are classes. Several are as many numeric targets or,
   * for survival:aft, the lower and upper bounds.
   */
  readonly target?: Name | readonly Name[];
  /** For ranking, the column that says which group, or query, each row is in. */
  readonly group?: Name;
  /** The column of row weights. A row of zero weight is left out of training. */
  readonly weight?: Name;
  /** The column where each row's margin starts, or one column per output. */
  readonly baseMargin?: Name | readonly Name[];
  /** Columns to leave out. */
  readonly ignore?: Name | readonly Name[];
  /** Columns whose values are categories even though they look like numbers. */
  readonly categorical?: Name | readonly Name[];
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
  ...textParameters,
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
  const missing = missingWords(options.missing);

  const table = withTextOptions(toTable(source), options);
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
  const claimNumbers = (name: string, role: string): Column => {
    const column = claim(name, role);
    const view = categorical.has(name) ? column : withOwnNotation(column, table);
    if (view.notation)
      onWarning(`${show(name)}, ${role}, is read as ${describeNotation(view.notation)}.`);
    return view;
  };
  const labelColumns = targets.map((name) => claimNumbers(name, "the label (target)"));
  const target = targets.length > 1 ? targets : targets.at(0);
  const declaredClasses = typeof target === "string" && categorical.has(target);
  const columns = {
    labels: declaredClasses ? [withTextClasses(labelColumns[0], () => true)] : labelColumns,
    group: group === undefined ? undefined : claim(group, "the group"),
    weight: weight === undefined ? undefined : claimNumbers(weight, "the weight"),
    baseMargins: marginNames.map((name) => claimNumbers(name, "a base margin")),
  };
  for (const name of ignore) claim(name, "an ignored column");
  const featureColumns = table.columns.filter(({ name }) => !roles.has(name));
  for (const name of categorical) if (name !== target) claim(name, "a categorical feature");
  if (featureColumns.length === 0) throw noFeatures(table);

  const carried = readRowValues(columns, rows, place, {
    dropInvalidRows,
    onWarning,
  });
  const context = { rows, weights: carried.weights, place };
  const { classes, ...labels } = inferLabels(columns.labels, context);
  if (!declaredClasses) warnIfQuantities(targets[0], classes, "classes", onWarning);
  const { features, values } = inferFeatures(featureColumns, {
    ...context,
    style: table.style,
    categorical,
    missing,
    onWarning,
  });
  if (features.length === 0) throw noFeatures(table);
  const baseMarginColumns = marginNames.length > 0 ? marginNames : undefined;
  const schema = { features, named: true, target, group, classes, baseMarginColumns, missing };
  return { schema, rows, values, ...labels, ...carried, place };
}

function noFeatures({ source }: Table): GbtError {
  return new GbtError(
    "INVALID_SHAPE",
    `${source} has no feature columns: every column is the target, a weight, ignored or an identifier.`,
  );
}

/** The table, with what the options say of its text. */
export function withTextOptions(table: Table, options: TextOptions): Table {
  const { decimal, dateOrder } = resolveParameters(textParameters, { ...options });
  if (!decimal && !dateOrder) return table;
  const { columns, rows, place, source, style } = table;
  if (table instanceof SparseTable || (decimal && columns.some((column) => column.floats))) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${decimal ? "decimal" : "dateOrder"} comes too late for ${source}, which has been read. Give it to readTable.`,
    );
  }
  const declared = {
    decimal: decimal ?? style.declared.decimal,
    dateOrder: dateOrder ?? style.declared.dateOrder,
  };
  return new Table(columns, rows, place, source, { ...style, declared });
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
