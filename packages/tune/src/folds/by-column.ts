import { counted, GbtError, showColumn, showOption } from "@gbt/core";
import { codesOf, NO_CODE, type Source } from "../rows/columns.js";
import { type Folds, MOST_FOLDS, NEVER_SCORED } from "./folds.js";

/** A fold for each different cell of a column among the rows, in ascending order. An empty cell is in none. */
export function foldsByColumn(source: Source | undefined, name: string, rows: Uint32Array): Folds {
  if (!source)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("foldColumn")} is for a table with named columns. Give the data as one.`,
    );
  const { codes, texts } = codesOf(source, name, rows);
  const alone = texts.length === 1 && rows.every((row) => codes[row] !== NO_CODE);
  if (texts.length === 0 || alone || texts.length > MOST_FOLDS)
    throw new GbtError(
      "INVALID_SHAPE",
      `${showColumn(name)} has ${counted(texts.length, "different value")}, but ${showOption("foldColumn")} needs from 2 to ${MOST_FOLDS}, ` +
        `one for each fold. To keep rows together in folds that are chosen for you, use ${showOption("group")}.`,
    );
  const numeric = texts.every((text) => Number.isFinite(Number(text)));
  const names = numeric ? texts.toSorted((a, b) => Number(a) - Number(b)) : texts.toSorted();
  const folds = texts.map((text) => names.indexOf(text));
  const scoredIn = Int8Array.from(codes, (code) => (code === NO_CODE ? NEVER_SCORED : folds[code]));
  return { split: "column", count: names.length, scoredIn, names };
}
