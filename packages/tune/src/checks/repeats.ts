// Rows that belong together. Were some trained on and the others scored, the score would be of memory.

import { counted, showColumn, showOption } from "@gbt/core";
import { featureColumn, type MatrixData } from "@gbt/dmatrix";
import { IDENTIFIER } from "@gbt/dmatrix/internal";
import { type Finding, findingOf, wordsOf } from "../findings.js";
import { codesOf, NO_CODE, unusedColumns } from "../rows/columns.js";
import { LARGEST_UNIT } from "../rows/units.js";
import type { CheckedData, CheckedFolds, Repeats } from "./check.js";
import { isNamedAsIdentifier } from "./identifiers.js";

/** Ends a finding about the folds. With groups, folds can only be grouped. */
export function toOverrule({ groups }: MatrixData): string {
  return groups
    ? `To go by the groups alone, give ${showOption("split")} grouped.`
    : `To divide the rows at random, give ${showOption("split")} plain.`;
}

/**
 * Those among the columns that were left out: by their names, or since nearly all their values are
 * distinct. The finest come first, since trees can tell their rows apart best.
 */
export function repeatedIdentifiers({
  data,
  used,
  ranks,
  source,
  initModel,
}: Omit<CheckedData, "numbered" | "hasClasses">): Repeats[] {
  if (!source || ranks) return [];
  // A starting model does not record why it left these out.
  const settled = initModel?.schema.ignored ?? [];
  const { ignore = [], side = [], features } = source.options;
  const ignored = new Set([ignore, side].flat());
  const found = unusedColumns(data, source).flatMap((name) => {
    if ((features !== undefined || ignored.has(name)) && !isNamedAsIdentifier(name)) return [];
    const { codes, texts } = codesOf(source, name, used);
    const isDistinct = texts.length >= IDENTIFIER.share * used.length;
    if (settled.includes(name) && !isDistinct && !isNamedAsIdentifier(name)) return [];
    const sizes = new Uint32Array(texts.length);
    for (const row of used) if (codes[row] !== NO_CODE) sizes[codes[row]]++;
    // A value on so many rows stands for "unknown".
    const isOwn = (size: number): boolean => size <= LARGEST_UNIT * used.length;
    const repeats = sizes.filter(isOwn).reduce((sum, size) => sum + size - 1, 0);
    if (repeats === 0 || texts.length < IDENTIFIER.values) return [];
    const seen = `In ${counted(repeats, "row")}, ${showColumn(name)} is that of an earlier row`;
    const finding = findingOf(
      "action",
      "REPEATED_IDENTIFIER",
      `${seen}, so rows with the same one share a fold. ${toOverrule(data)}`,
    );
    const otherwise = findingOf(
      "remark",
      "REPEATED_IDENTIFIER",
      `${seen}, but its rows cannot share a fold along with the others that do. ${forNewOnes(name)}`,
    );
    const keys = codes.map((code) => (isOwn(sizes[code]) ? code : NO_CODE));
    return { keys, finding, otherwise: [otherwise], distinct: texts.length };
  });
  return found.sort((a, b) => b.distinct - a.distinct);
}

/** With at most this many rows to each, a feature that is named as an identifier tells individuals apart. */
const ROWS_OF_INDIVIDUAL = 50;

/** Whether new rows will be of the same individuals, only the user knows. */
export function identifyingFeatures({
  data,
  used,
  folds,
  source,
  isSplitGiven,
}: CheckedFolds): Finding[] {
  if (isSplitGiven || source?.options.features !== undefined) return [];
  if (folds.split !== "plain" && folds.split !== "stratified") return [];
  const names = data.schema.features.flatMap(({ name }, index) => {
    if (!wordsOf(name).includes("id") || !isNamedAsIdentifier(name)) return [];
    const { size } = new Set(Array.from(used, featureColumn(data, index).at));
    const least = Math.max(IDENTIFIER.values, used.length / ROWS_OF_INDIVIDUAL);
    return size >= least && size < IDENTIFIER.share * used.length ? [name] : [];
  });
  return names.map((name) =>
    findingOf(
      "remark",
      "REPEATED_IDENTIFIER",
      `${showColumn(name)} is named as an identifier, and repeats across the folds. ${forNewOnes(name)}`,
    ),
  );
}

function forNewOnes(name: string): string {
  return (
    `So the scores are for a mix of known and new values of ${showColumn(name)}, as in these rows. ` +
    `To score new ones alone, give it as ${showOption("group")}, with an ${showOption("objective")}.`
  );
}
