import {
  type Absent,
  counted,
  didYouMean,
  type Feature,
  GbtError,
  type Schema,
  show,
  showColumn,
  showOption,
} from "@gbt/core";
import {
  type Cell,
  categoryCode,
  isBlank,
  isDeclaredMissing,
  isSeen,
  underscored,
  unwrapped,
} from "../cells/cells.js";
import { type Content, contentIn, describeContent } from "../cells/contents.js";
import { DAY_MILLISECONDS } from "../cells/dates.js";
import { MISSING_MARK, MISSING_WORD, readNotation } from "../cells/notation.js";
import { positionOf } from "../cells/origins.js";
import type { ModelParts } from "../types.js";

/** Features by name, or by position. By position, a number is a category's code. */
export type Row = ArrayLike<Cell> | object;

export function isPositional(row: Row): row is ArrayLike<Cell> {
  return Array.isArray(row) || ArrayBuffer.isView(row);
}

/** Whether its keys are as a LibSVM line's: some indices, such as 3 or "f3", or none at all. */
export function isSparseRow(row: unknown): row is Record<string, Cell> {
  const keys =
    Object.prototype.toString.call(row) === "[object Object]" && Object.keys(row as object);
  return keys && (keys.length === 0 || keys.some((key) => /^f?\d+$/.test(key)));
}

export function sparseCell(row: Record<string, Cell>, name: string, absent: Absent): Cell {
  const { [name.slice(1)]: byIndex = absent === "zero" ? 0 : null, [name]: cell = byIndex } = row;
  return cell;
}

/** For a model that was trained on LibSVM, a sparse row with all its features. Any other row as it is. */
export function spelledOut({ schema, rules }: Pick<ModelParts, "schema" | "rules">, row: Row): Row {
  return schema.indexBase !== undefined && isSparseRow(row)
    ? schema.features.map(({ name }) => sparseCell(row, name, rules.absent))
    : row;
}

/** Writes a row's features to `out` as numbers and codes, and what derivations take of them to `inputs`. */
export function encodeRow(
  { features, missing }: Schema,
  row: Row,
  strict: boolean | undefined,
  out: Float32Array | Float64Array,
  inputs?: (number | Content)[],
): void {
  if (typeof row !== "object" || row === null) {
    throw new GbtError(
      "INVALID_SHAPE",
      `A row must be an object or an array, but got ${show(row)}.`,
    );
  }
  const positional = isPositional(row);
  if (positional && row.length !== features.length) {
    throw new GbtError(
      "INVALID_SHAPE",
      `The model takes ${counted(features.length, "feature")}, but the row has ${row.length}.` +
        (row[0] && typeof row[0] === "object" ? " For several rows, use predictMatrix()." : ""),
    );
  }
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    const given = positional ? row[i] : namedCell(row, feature.name);
    const cell = (typeof given === "object" ? unwrapped(given) : given) as Cell;
    const isCode = positional && feature.categories && typeof cell === "number";
    const declared = missing && !isCode && isDeclaredMissing(missing, cell);
    if (feature.content) {
      const content =
        contentIn(feature, declared ? null : cell) ??
        refuseCell(feature, cell, describeContent(feature));
      out[i] = content.length || NaN;
      inputs?.push(content);
      continue;
    }
    let value = declared || feature.empty ? NaN : encodeCell(feature, cell, positional);
    if (
      missing &&
      typeof cell === "string" &&
      !feature.categories &&
      isDeclaredMissing(missing, value)
    )
      value = NaN;
    out[i] = feature.origins ? positionOf(feature.origins, value) : value;
    inputs?.push(feature.notation?.kind === "date" ? value : Math.fround(out[i]));
    if (Math.abs(Math.fround(value)) === Infinity) {
      throw new GbtError(
        "INVALID_FEATURE",
        `Column ${showColumn(feature.name)} is ${cell}, but features must be finite and within ±3.4e38. ` +
          "Correct it, or use null if it is missing.",
      );
    }
    if (
      strict &&
      feature.levels !== undefined &&
      !Number.isNaN(out[i]) &&
      !isSeen(out[i], feature.levels)
    ) {
      throw new GbtError(
        "UNSEEN_CATEGORY",
        `Column ${showColumn(feature.name)} is ${show(cell)}, a category not seen in training. ` +
          `Correct it, or turn ${showOption("strict")} off.`,
      );
    }
  }
}

export function namedCell(row: object, name: string): Cell {
  const cell = (row as Record<string, Cell>)[name];
  if (cell !== undefined || name in row) return cell;
  const spaced = Object.entries(row).find(([key]) => underscored(key) === name);
  if (spaced) return spaced[1];
  throw new GbtError(
    "MISSING_COLUMN",
    `The row has no ${showColumn(name)}, which the model needs. Add it, or use null if it is missing.` +
      didYouMean(name, Object.keys(row)),
  );
}

function refuseCell({ name }: Feature, cell: Cell, expected: string): never {
  throw new GbtError(
    "INVALID_FEATURE",
    `Column ${showColumn(name)} is ${show(cell)}, but the model needs ` +
      `${expected} there. Correct it, or use null if it is missing.`,
  );
}

function encodeCell(feature: Feature, cell: Cell, positional: boolean): number {
  const { categories, notation } = feature;
  if (categories && typeof cell === "string") return categoryCode(feature, cell);
  if (isBlank(cell)) return NaN;
  const type = typeof cell;
  const numeric = type === "number" || type === "bigint" || type === "boolean";
  const isDate = cell instanceof Date && !Number.isNaN(+cell);
  if (categories && (isDate || (numeric && (!positional || type === "boolean"))))
    return categoryCode(feature, cell);
  const kind = notation?.kind ?? "number";
  // By name, a number could be a date in any unit.
  if (numeric && (positional || (kind !== "date" && kind !== "time"))) return Number(cell);
  const value =
    typeof cell === "string"
      ? numberInText(cell.trim(), feature)
      : isDate && kind === "date"
        ? +cell / DAY_MILLISECONDS
        : undefined;
  return value ?? refuseCell(feature, cell, `a ${categories ? "category" : kind}`);
}

function numberInText(
  text: string,
  { notation = { kind: "number" } }: Feature,
): number | undefined {
  if (text === "" || MISSING_WORD.test(text) || MISSING_MARK.test(text)) return NaN;
  const takesBooleans = notation.kind === "number" && !notation.unit;
  return (
    readNotation(notation, text) ??
    (takesBooleans ? readNotation({ kind: "boolean" }, text) : undefined)
  );
}
