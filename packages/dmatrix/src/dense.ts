import { type ClassLabel, type Feature, GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkType,
  counted,
  didYouMean,
  MAX_LEVELS,
  show,
  warnOnConsole,
} from "@gbt/core/internal";
import { isSeen } from "@gbt/model/internal";
import { infiniteFeature } from "./features.js";
import { inferLabels } from "./labels.js";
import { allocateValues, at, isKept, type MatrixData } from "./matrix-data.js";
import { isArrayLike, MemoryColumn } from "./memory-table.js";
import { readRowValues } from "./row-values.js";
import { checkColumnCount, checkDistinctNames, rowIndex } from "./table.js";

export interface DenseOptions {
  readonly rows: number;
  readonly columns: number;
  /** One per row. Text and booleans are classes. */
  readonly labels?: ArrayLike<ClassLabel | null | undefined>;
  /** One per row. A row of zero weight is left out of training. */
  readonly weights?: ArrayLike<number>;
  /** Where each row's margins start: row-major, one per output. */
  readonly baseMargins?: ArrayLike<number>;
  /** One per column. Without them, features are matched by position. */
  readonly featureNames?: readonly string[];
  /** The columns, by name or index, whose values are category codes: 0, 1, 2, … */
  readonly categorical?: readonly (string | number)[];
  /** Skip rows whose label, weight or base margin is missing or infinite, instead of refusing. */
  readonly dropInvalidRows?: boolean;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

const OPTIONS = {
  rows: {},
  columns: {},
  labels: { aliases: ["label"] },
  weights: { aliases: ["weight"] },
  baseMargins: { aliases: ["base_margin"] },
  featureNames: {},
  categorical: {},
  dropInvalidRows: {},
  onWarning: {},
};

export function denseData(
  source: ArrayLike<number | null | undefined>,
  given: DenseOptions,
): MatrixData {
  const options = canonicalOptions(given, OPTIONS) as unknown as DenseOptions;
  const { rows, columns, featureNames, dropInvalidRows, onWarning = warnOnConsole } = options;
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  checkType("onWarning", onWarning, "function");
  checkCount("rows", rows, 0);
  checkCount("columns", columns, 1);
  checkColumnCount(columns);
  checkLength("values", source, rows * columns, `${rows} rows × ${columns} columns`);
  const names = namesOf(featureNames, columns);
  const categorical = indicesOf(options.categorical, names);

  const label = perRow("labels", options.labels, rows);
  const { weights, baseMargins } = readRowValues(
    {
      label,
      weight: perRow("weights", options.weights, rows),
      baseMargins: baseMarginColumns(options.baseMargins, rows),
    },
    rows,
    rowIndex,
    { dropInvalidRows, onWarning },
  );
  const { classes, ...labels } = label
    ? inferLabels(label, { rows, weights, place: rowIndex })
    : { classes: undefined };

  const values = source instanceof Float32Array ? source : copyValues(source, rows, names);
  for (let cell = firstInfinite(values, 0); cell >= 0; cell = firstInfinite(values, cell + 1)) {
    const row = Math.floor(cell / columns);
    if (isKept(weights, row))
      throw infiniteFeature(rowIndex, row, names[cell % columns], source[cell]);
  }
  const features = names.map(
    (name, column): Feature =>
      categorical.has(column)
        ? { name, levels: countLevels(values, column, names, weights) }
        : { name },
  );
  const schema = { features, named: featureNames !== undefined, classes };
  return { schema, rows, values, ...labels, weights, baseMargins, place: rowIndex };
}

function checkCount(name: string, value: number, min: number): void {
  if (Number.isSafeInteger(value) && value >= min) return;
  throw new GbtError(
    "INVALID_SHAPE",
    `${name} must be an integer, ${min} or more, but it is ${show(value)}.`,
  );
}

function checkLength(name: string, array: unknown, length: number, reason: string): void {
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

function baseMarginColumns(cells: ArrayLike<number> | undefined, rows: number): MemoryColumn[] {
  if (cells === undefined) return [];
  const width = Math.max(1, Math.round(cells?.length / rows) || 1);
  checkLength("baseMargins", cells, rows * width, "one per row and output");
  return Array.from(
    { length: width },
    (_, k) => new MemoryColumn("baseMargins", (row) => cells[row * width + k]),
  );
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
  columns: DenseOptions["categorical"] = [],
  names: readonly string[],
): Set<number> {
  if (!Array.isArray(columns)) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `categorical must be an array, but it is ${show(columns)}.`,
    );
  }
  return new Set(
    columns.map((column) => {
      const index = typeof column === "string" ? names.indexOf(column) : column;
      if (isSeen(index, names.length)) return index;
      throw new GbtError(
        "MISSING_COLUMN",
        `categorical lists ${show(column)}, which is neither a feature's name nor an index from 0 ` +
          `to ${names.length - 1}.${typeof column === "string" ? didYouMean(column, names) : ""}`,
      );
    }),
  );
}

function copyValues(
  source: ArrayLike<unknown>,
  rows: number,
  names: readonly string[],
): Float32Array {
  const values = allocateValues(rows, names.length);
  for (let cell = 0; cell < values.length; cell++) {
    const value = source[cell] ?? NaN;
    if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "boolean") {
      throw new GbtError(
        "INVALID_FEATURE",
        `${at(rowIndex, Math.floor(cell / names.length))}, column ${show(names[cell % names.length])} ` +
          `is ${show(value)}, but DMatrix.dense takes numbers. For text, use DMatrix.fromTable().`,
      );
    }
    values[cell] = Number(value);
  }
  return values;
}

export function firstInfinite(values: Float32Array, from: number): number {
  for (let cell = from; cell < values.length; cell++) {
    if (Math.abs(values[cell]) === Infinity) return cell;
  }
  return -1;
}

/** The largest code plus one, as XGBoost counts them. */
function countLevels(
  values: Float32Array,
  column: number,
  names: readonly string[],
  weights: Float32Array | undefined,
): number {
  let levels = 0;
  for (let row = 0, cell = column; cell < values.length; row++, cell += names.length) {
    const code = values[cell];
    if (Number.isNaN(code) || !isKept(weights, row)) continue;
    if (!isSeen(code, MAX_LEVELS)) {
      throw new GbtError(
        "INVALID_FEATURE",
        `${at(rowIndex, row)}, categorical column ${show(names[column])} is ${code}, but codes ` +
          `must be integers from 0 to ${MAX_LEVELS - 1}. Use NaN for a missing value.`,
      );
    }
    levels = Math.max(levels, code + 1);
  }
  return levels;
}
