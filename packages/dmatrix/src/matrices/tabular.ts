import { type Absent, GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkType,
  resolveParameters,
  type Steps,
  showOption,
  warnOnConsole,
} from "@gbt/core/internal";
import { warnIfQuantities } from "../columns/features.js";
import { withOwnNotation } from "../inference/column-views.js";
import { inferFeatures } from "../inference/infer-features.js";
import { inferLabels } from "../inference/labels.js";
import {
  assignRoles,
  noFeatures,
  noRows,
  planOf,
  refuseAbsent,
  schemaOf,
  warnOfReading,
} from "../inference/roles.js";
import { type TableLike, toTable } from "../tables/memory-table.js";
import { SparseTable, sparseTableData } from "../tables/sparse-table.js";
import { Table, type TextOptions, textParameters } from "../tables/table.js";
import type { MatrixData } from "./matrix-data.js";
import { readRowValues } from "./row-values.js";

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
export function* tableData(source: TableLike, given: TableOptions): Steps<MatrixData> {
  const options: TableOptions = canonicalOptions(given, { ...tableOptions, onWarning: {} });
  const { onWarning = warnOnConsole } = options;
  checkType("onWarning", onWarning, "function");
  const plan = planOf(options);
  const { dropInvalidRows, categorical, missing } = plan;

  const table = withTextOptions(toTable(source), options);
  const { rows, place, style } = table;
  if (rows === 0) throw noRows(table.source);
  if (table instanceof SparseTable) return sparseTableData(table, { ...options, onWarning });
  refuseAbsent(options, table.source);
  const roles = assignRoles(table, plan, (column, role) => {
    const view = withOwnNotation(column, table);
    warnOfReading(column.name, role, view.notation, onWarning);
    return view;
  });
  if (roles.features.length === 0) throw noFeatures(table.source);
  yield;

  const carried = readRowValues(roles.carried, rows, place, { dropInvalidRows, onWarning });
  yield;
  const context = { rows, weights: carried.weights, place };
  const { classes, ...labels } = inferLabels(roles.carried.labels, context);
  if (!plan.declaredClasses) warnIfQuantities(plan.targets[0], classes, "classes", onWarning);
  yield;
  const inference = { ...context, style, categorical, missing, onWarning };
  const { features, values } = yield* inferFeatures(roles.features, inference);
  if (features.length === 0) throw noFeatures(table.source);
  return {
    schema: schemaOf(features, classes, plan, style),
    rows,
    values,
    ...labels,
    ...carried,
    place,
  };
}

/** The table, with what the options say of its text. */
export function withTextOptions(table: Table, options: TextOptions): Table {
  const { decimal, dateOrder } = resolveParameters(textParameters, { ...options });
  if (!decimal && !dateOrder) return table;
  const { columns, rows, place, source, style } = table;
  if (table instanceof SparseTable || (decimal && columns.some((column) => column.floats))) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(decimal ? "decimal" : "dateOrder")} comes too late for ${source}, which has been read. Give it to readTable.`,
    );
  }
  const declared = {
    decimal: decimal ?? style.declared.decimal,
    dateOrder: dateOrder ?? style.declared.dateOrder,
  };
  return new Table(columns, rows, place, source, { ...style, declared });
}
