// The outline of the training rows that a model can store.

import { shortestFloat32 } from "@gbt/core";
import { type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import type { ColumnProfile, Profile } from "@gbt/model";
import { isSeen } from "@gbt/model/internal";
import {
  type Distribution,
  distributionsOf,
  medianOf,
  rowsIn,
  sum,
  where,
} from "./distribution.js";

/** Numbers are cut into about so many equal parts, and so many categories are listed. */
const PARTS = 20;
/** A number on this share of the rows, such as an amount of zero, would hide how the others lie. */
const MODE_SHARE = 0.25;
/** A rarer category is among the commonest by luck, and its count is too high. */
const LEAST_LISTED_ROWS = 10;

/** What a model's `profile` holds, for the matrix that it was trained on. */
export function profileOf(matrix: DMatrix): Profile {
  return profileOfRows(dataOf(matrix));
}

export function profileOfRows(data: MatrixData): Profile {
  const { features } = data.schema;
  return {
    rows: rowsIn(data),
    columns: Array.from(distributionsOf(data), (found, index) => {
      const { levels } = features[index];
      return levels === undefined ? ofNumbers(found) : ofCategories(found, levels);
    }),
  };
}

/** The most rows that a category can have had, of so many with a value, if the profile does not list it. */
export function mostUnlisted({ counts }: ColumnProfile, rows: number): number {
  const bound = counts.length < PARTS ? LEAST_LISTED_ROWS - 1 : Math.min(...counts);
  return Math.max(0, Math.min(bound, rows - sum(counts)));
}

/** Reference rows can have categories that the model never saw. Like those of one row, they show how many to expect. */
function ofCategories(all: Distribution, levels: number): ColumnProfile {
  const { values, counts, missing } = where(all, (code) => isSeen(code, levels));
  const unseen = sum(all.counts) - sum(counts);
  const listed = values
    .map((code, i) => ({ code, count: counts[i] }))
    .filter(({ count }) => count >= LEAST_LISTED_ROWS)
    .sort((a, b) => b.count - a.count)
    .slice(0, PARTS);
  return {
    missing,
    values: listed.map(({ code }) => code),
    counts: listed.map(({ count }) => count),
    singles: unseen + counts.filter((count) => count === 1).length,
  };
}

function ofNumbers(all: Distribution): ColumnProfile {
  const most = all.counts.reduce((largest, count) => Math.max(largest, count), 0);
  const hasMode = most > 1 && most >= MODE_SHARE * sum(all.counts);
  const mode = hasMode ? all.values[all.counts.indexOf(most)] : undefined;
  const others = where(all, (value) => value !== mode);
  const part = sum(others.counts) / PARTS;
  const [values, counts]: number[][] = [[], []];
  let held = 0;
  others.values.forEach((value, i) => {
    held += others.counts[i];
    if (held < part && i > 0 && i < others.values.length - 1) return;
    values.push(shortestFloat32(value));
    counts.push(held);
    held = 0;
  });
  const median = medianOf(others);
  return {
    missing: all.missing,
    values,
    counts,
    ...(mode !== undefined && { mode: [shortestFloat32(mode), most] }),
    ...(median !== undefined && { median: shortestFloat32(median) }),
  };
}
