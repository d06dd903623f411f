// The options that DMatrix.dense() and DMatrix.csr() share.

import {
  type ClassLabel,
  checkType,
  counted,
  didYouMean,
  GbtError,
  show,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { readLabels } from "../columns/labels.js";
import { inferClasses } from "../inference/classes.js";
import { roleReading, withRoleReading } from "../inference/role-readings.js";
import { LABEL } from "../inference/roles.js";
import { readRowValues } from "../inference/row-values.js";
import { labelFields, type MatrixData } from "../matrices/matrix-data.js";
import { MemoryColumn } from "../tables/memory-column.js";
import { isArrayLike } from "../tables/memory-table.js";
import { type Column, checkColumnCount, checkDistinctNames, rowIndex } from "../tables/table.js";
import { checkFinite, featuresOf } from "./array-features.js";

export interface ArrayOptions {
  readonly columns: number;
  /**
   * One per row; text and booleans are classes. Or row-major, several per row: as many numeric
   * targets or, for survival:aft, the lower and upper bounds.
   */
  readonly labels?: ArrayLike<ClassLabel | null | undefined>;
  /** One per row, or one per group in order of first appearance. Zero leaves rows out of training. */
  readonly weights?: ArrayLike<number>;
  /** For ranking, the id of each row's group, or query. A group's rows need not be adjacent. */
  readonly groups?: ArrayLike<string | number | bigint>;
  readonly qid?: ArrayLike<string | number | bigint>;
  /** Where each row's margins start: row-major, one per output. */
  readonly baseMargins?: ArrayLike<number>;
  /** By name, a number for each row that an objective or a metric reads. */
  readonly side?: Readonly<Record<string, ArrayLike<number>>>;
  /** One per column. Without them, features are matched by position. */
  readonly featureNames?: readonly string[];
  /** The columns, by name or index, whose values are category codes: 0, 1, 2, … */
  readonly categorical?: readonly (string | number)[];
  /** Skip rows whose label, weight or base margin is missing or infinite, instead of refusing. */
  readonly dropInvalidRows?: boolean;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

export const arrayOptions = {
  columns: {},
  labels: { aliases: ["label"] },
  weights: { aliases: ["weight"] },
  groups: { aliases: ["qid"] },
  baseMargins: { aliases: ["base_margin"] },
  side: {},
  featureNames: {},
  categorical: {},
  dropInvalidRows: {},
  onWarning: {},
};

/** How a lone column of labels is seen, and whether its spellings all stay apart. */
export type LabelReader = (column: Column, rows: number) => [view: Column, declared: boolean];

const asGiven: LabelReader = (column) => [column, true];

/** As a table's target is read, where text may spell numbers. */
export const asTarget: LabelReader = (column, rows) => {
  const plan = { targets: [column.name], declaredClasses: false, numeric: new Set<string>() };
  const reading = roleReading(column, { rows, place: rowIndex }, { declared: {} }, LABEL, plan);
  return [withRoleReading(column, reading), false];
};

/** `valuesOf` is given the features' names, for its messages. `source` holds the values as given. */
export function arrayData(
  rows: number,
  options: ArrayOptions,
  valuesOf: (names: readonly string[]) => MatrixData["values"],
  source?: ArrayLike<unknown>,
  labelReader = asGiven,
): MatrixData {
  const { columns, featureNames, dropInvalidRows, onWarning = warnOnConsole } = options;
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  checkType("onWarning", onWarning, "function");
  checkCount("columns", columns, 1);
  checkColumnCount(columns);
  const names = namesOf(featureNames, columns);
  const categorical = indicesOf(options.categorical, names);
  const values = valuesOf(names);

  const group = perRow("groups", options.groups, rows);
  const targets = rowMajor("labels", options.labels, rows, "one per row and target");
  const [target, declared = true] = targets.length === 1 ? labelReader(targets[0], rows) : [];
  const given = {
    labels: target ? [target] : targets,
    weight: weightColumn(options.weights, group, rows),
    group,
    baseMargins: rowMajor("baseMargins", options.baseMargins, rows, "one per row and output"),
    side: sideColumns(options.side, rows),
  };
  const ready =
    isFinite32(options.labels) && given.labels.length === 1 ? options.labels : undefined;
  const unchecked = ready ? { ...given, labels: [] } : given;
  const carried = readRowValues(unchecked, rows, rowIndex, { dropInvalidRows, onWarning });
  const context = { rows, weights: carried.weights, place: rowIndex };
  const classes = ready ? undefined : inferClasses(given.labels, context, declared, onWarning);
  const labels = ready
    ? { labels: new Float32Array(ready) }
    : labelFields(readLabels(given.labels, classes, context), given.labels.length);
  const plain = names.map((name) => ({ name }));
  checkFinite(values, plain, context, source);
  const features = featuresOf(values, plain, categorical, context);
  const schema = { features, named: featureNames !== undefined, classes };
  return { schema, rows, values, ...labels, ...carried, place: rowIndex };
}

/** Such labels, the usual kind, need no closer look. */
function isFinite32(labels: unknown): labels is Float32Array {
  if (!(labels instanceof Float32Array)) return false;
  let sum = 0;
  for (let row = 0; row < labels.length; row++) sum += labels[row];
  return Number.isFinite(sum);
}

export function checkCount(name: string, value: number, min: number): void {
  if (Number.isSafeInteger(value) && value >= min) return;
  throw new GbtError(
    "INVALID_SHAPE",
    `${name} must be an integer, ${min} or more, but it is ${show(value)}.`,
  );
}

export function checkLength(name: string, array: unknown, length: number, reason: string): void {
  if (!isArrayLike(array)) {
    throw new GbtError("INVALID_SHAPE", `${name} must be an array, but it is ${show(array)}.`);
  }
  if (array.length === length) return;
  throw new GbtError(
    "INVALID_SHAPE",
    `${name} has ${counted(array.length, "entry", "entries")}, but should have ${length} (${reason}).`,
  );
}

function perRow(
  name: string,
  cells: ArrayLike<unknown> | undefined,
  rows: number,
): MemoryColumn | undefined {
  if (cells === undefined) return undefined;
  checkLength(name, cells, rows, "one per row");
  return MemoryColumn.of(name, cells);
}

export function rowMajor(
  name: string,
  cells: ArrayLike<unknown> | undefined,
  rows: number,
  reason: string,
): MemoryColumn[] {
  if (cells === undefined) return [];
  const width = (rows > 0 && Math.round(cells?.length / rows)) || 1;
  checkLength(name, cells, rows * width, reason);
  return MemoryColumn.interleaved(name, cells, width);
}

function sideColumns(side: ArrayOptions["side"] = {}, rows: number): Map<string, Column> {
  if (typeof side !== "object" || isArrayLike(side) || side instanceof Map)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("side")} must be an object of arrays, such as { price: [...] }, but it is ${show(side)}.`,
    );
  return new Map(
    Object.entries(side).map(([name, cells]) => {
      checkLength(`side.${name}`, cells, rows, "one per row");
      return [name, MemoryColumn.of(name, cells)];
    }),
  );
}

function weightColumn(
  weights: ArrayLike<number> | undefined,
  group: MemoryColumn | undefined,
  rows: number,
): MemoryColumn | undefined {
  if (!group || weights === undefined || weights?.length === rows)
    return perRow("weights", weights, rows);
  const ids = new Set(Array.from({ length: rows }, (_, row) => group.text(row)));
  checkLength("weights", weights, ids.size, `one per group) or ${rows} (one per row`);
  const byId = new Map([...ids].map((id, index) => [id, weights[index]]));
  return new MemoryColumn("weights", (row) => byId.get(group.text(row)));
}

function namesOf(featureNames: readonly string[] | undefined, columns: number): readonly string[] {
  if (featureNames === undefined)
    return Array.from({ length: columns }, (_, column) => `f${column}`);
  checkLength("featureNames", featureNames, columns, "one per column");
  for (const name of featureNames) checkType("Each of featureNames", name ?? null, "string");
  checkDistinctNames(featureNames);
  return featureNames;
}

function indicesOf(
  columns: ArrayOptions["categorical"] = [],
  names: readonly string[],
): Set<number> {
  if (!Array.isArray(columns)) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("categorical")} must be an array, but it is ${show(columns)}.`,
    );
  }
  return new Set(
    columns.map((column) => {
      const index = typeof column === "string" ? names.indexOf(column) : column;
      if (Number.isInteger(index) && index >= 0 && index < names.length) return index;
      throw new GbtError(
        "MISSING_COLUMN",
        `${showOption("categorical")} lists ${show(column)}, which is neither a feature's name nor an index from 0 ` +
          `to ${names.length - 1}.${typeof column === "string" ? didYouMean(column, names) : ""}`,
      );
    }),
  );
}
