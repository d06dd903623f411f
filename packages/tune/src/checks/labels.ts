// Labels from which no score can be had, or only one that needs a remark.

import { oneClass, sameLabels } from "@gbt/booster/internal";
import { counted, GbtError, showColumn, showList, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { IDENTIFIER } from "@gbt/dmatrix/internal";
import { type Finding, findingOf } from "../findings.js";
import { scoredRows, trainingRows } from "../folds/folds.js";
import type { CheckedFolds } from "./check.js";

const LISTED_CLASSES = 5;

/** By class, how many of the rows have it. */
export function classCounts(
  { labels = new Float32Array(0) }: MatrixData,
  rows: Uint32Array,
): number[] {
  const counts: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const label = labels[rows[at]] | 0;
    while (counts.length <= label) counts.push(0);
    counts[label]++;
  }
  return counts;
}

/** The rows of each class that has any. */
export function rowsByClass(data: MatrixData, rows: Uint32Array): Uint32Array[] {
  const labels = data.labels as Float32Array;
  const strata = classCounts(data, rows).map((count) => new Uint32Array(count));
  const filled = new Uint32Array(strata.length);
  for (let at = 0; at < rows.length; at++) {
    const label = labels[rows[at]] | 0;
    strata[label][filled[label]++] = rows[at];
  }
  return strata.filter(({ length }) => length > 0);
}

export function subjectOf({ schema: { target } }: MatrixData): string {
  return typeof target === "string" ? showColumn(target) : "the label";
}

/** Refuses labels that are all the same, and classes that are all different. */
export function checkLabels(data: MatrixData, used: Uint32Array, hasClasses: boolean): void {
  const { schema, targets = 1, baseMargins } = data;
  const labels = data.exactLabels ?? (data.labels as Float32Array);
  const first = labels[used[0]];
  if (targets === 1 && (hasClasses || !baseMargins) && used.every((row) => labels[row] === first))
    throw hasClasses
      ? oneClass(schema, schema.classes?.[first] ?? first)
      : sameLabels(schema, first);
  if (!hasClasses) return;
  const classes = classCounts(data, used).filter(Boolean).length;
  // Two rows are refused as too few.
  if (classes < IDENTIFIER.share * used.length || used.length === 2) return;
  throw new GbtError(
    "INVALID_LABEL",
    `${classes < used.length ? "Nearly every" : "Every"} label in ${subjectOf(data)} is different: ${classes} among ${counted(used.length, "row")}. ` +
      `So no held-out row's class could be learned. Name another column with ${showOption("target")}, or give more rows of each class.`,
  );
}

/** Refuses folds of which none has two classes to tell apart, and remarks on rows that none could get right. */
export function rareClasses({
  data,
  heldOut,
  folds,
  used,
  hasClasses,
  time,
}: CheckedFolds): Finding[] {
  if (!hasClasses) return [];
  const unlearned = new Set<number>();
  let [rows, mostClasses] = [0, 0];
  for (let fold = 0; fold < folds.count; fold++) {
    const trained = classCounts(data, trainingRows(folds, fold, used));
    mostClasses = Math.max(mostClasses, trained.filter(Boolean).length);
    for (const [label, count] of classCounts(heldOut, scoredRows(folds, fold)).entries()) {
      if (count === 0 || trained[label] > 0) continue;
      unlearned.add(label);
      rows += count;
    }
  }
  if (mostClasses < 2 && time !== undefined)
    throw new GbtError(
      "INVALID_SHAPE",
      `In the order of ${showColumn(time)}, ${subjectOf(data)} has only one class until the last rows, so no fold in time can learn it. ` +
        `If that order is not time, give ${showOption("split")} stratified, and ${showOption("ignore")} the column if it only numbers the rows.`,
    );
  if (mostClasses < 2)
    throw new GbtError(
      "INVALID_SHAPE",
      `There are too few rows to hold any out: of ${counted(used.length, "row")}, each ${folds.split} fold leaves ` +
        "only one class to learn from. Give more rows of each class, or use train, which holds out none.",
    );
  if (rows === 0) return [];
  const names = [...unlearned]
    .sort((a, b) => a - b)
    .map((label) => data.schema.classes?.[label] ?? label);
  return [
    findingOf(
      "remark",
      "RARE_CLASSES",
      `For ${counted(rows, "held-out row")}, the fold had no row of the same class in ${subjectOf(data)} to learn from, so ` +
        `${rows === 1 ? "it counts as an error" : "they count as errors"}: ${showList(names.slice(0, LISTED_CLASSES))}` +
        `${names.length > LISTED_CLASSES ? ` and ${names.length - LISTED_CLASSES} more` : ""}. ` +
        (folds.split === "time"
          ? "A model cannot predict a class that is still to come."
          : "Merge rare classes, or give more rows of them."),
    ),
  ];
}
