import { type Feature, GbtError, type Schema } from "@gbt/core";
import { counted, didYouMean, show } from "@gbt/core/internal";

/** `null`, `undefined` and NaN are missing. Zero is a value. */
export type Cell = number | bigint | string | boolean | null | undefined;

/** Features by name, or by position. By position, a number is a category's code. */
export type Row = ArrayLike<Cell> | object;

/** The code that stands for a category unseen in training. */
export const UNSEEN = -1;

const codeBooks = new WeakMap<readonly string[], ReadonlyMap<string, number>>();

export function codesOf(categories: readonly string[]): ReadonlyMap<string, number> {
  let codes = codeBooks.get(categories);
  if (!codes) {
    codes = new Map(categories.map((category, code) => [category, code]));
    codeBooks.set(categories, codes);
  }
  return codes;
}

export function isSeen(code: number, levels: number): boolean {
  return code >= 0 && code < levels && Number.isInteger(code);
}

/** Whether a cell is one of the declared words, or equal to one that is a number. */
export function isDeclaredMissing(words: readonly string[], cell: Cell): boolean {
  return words.some(
    (word) => word === String(cell) || (word.trim() !== "" && Number(word) === cell),
  );
}

export function isPositional(row: Row): row is ArrayLike<Cell> {
  return Array.isArray(row) || ArrayBuffer.isView(row);
}

/** Writes a row's features to `out` as numbers and codes. */
export function encodeRow(
  { features, missing }: Schema,
  row: Row,
  strict: boolean,
  out: Float32Array | Float64Array,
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
      `The model takes ${counted(features.length, "feature")}, but the row has ${row.length}.`,
    );
  }
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    const cell = positional ? row[i] : namedCell(row, feature.name);
    const declared = missing && !positional && isDeclaredMissing(missing, cell);
    out[i] = declared ? NaN : encodeCell(feature, cell, positional);
    if (Math.abs(Math.fround(out[i])) === Infinity) {
      throw new GbtError(
        "INVALID_FEATURE",
        `Column ${show(feature.name)} is ${cell}, but features must be finite and within ±3.4e38. ` +
          "Use null for a missing value.",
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
        `Column ${show(feature.name)} is ${show(cell)}, a category not seen in training. ` +
          "Correct it, or turn strict off.",
      );
    }
  }
}

export function namedCell(row: object, name: string): Cell {
  const cell = (row as Record<string, Cell>)[name];
  if (cell !== undefined || name in row) return cell;
  throw new GbtError(
    "MISSING_COLUMN",
    `The row has no ${show(name)}, which the model needs; set it to null if it is missing.` +
      didYouMean(name, Object.keys(row)).replace("Did you mean", "Is it"),
  );
}

function encodeCell({ name, categories }: Feature, cell: Cell, positional: boolean): number {
  if (cell === null || cell === undefined || Number.isNaN(cell)) return NaN;
  const type = typeof cell;
  const numeric = type === "number" || type === "bigint" || type === "boolean";
  if (categories && (type === "string" || (numeric && (!positional || type === "boolean")))) {
    return codesOf(categories).get(String(cell)) ?? UNSEEN;
  }
  if (numeric) return Number(cell);
  throw new GbtError(
    "INVALID_FEATURE",
    `Column ${show(name)} is ${show(cell)}, but the model needs ` +
      `${categories ? "a category" : "a number"} there. Convert it, or use null if it is missing.`,
  );
}
