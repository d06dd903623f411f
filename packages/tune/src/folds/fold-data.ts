// The rows of one fold, as data sets of their own. So whatever a learner learns, it learns inside the fold.
import { isSparse } from "@gbt/core";
import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { usedRows } from "../rows/columns.js";
import { shuffled } from "./at-random.js";
import { type Folds, scoredRows, trainingRows } from "./folds.js";

/** Past so many values in the data, or in all folds together, they share the data's. */
const MOST_COPIED = { each: 1 << 23, all: 1 << 25 };

/** What is divided, and how. */
export interface Division {
  readonly data: MatrixData;
  /** The rows that `folds` scores: the data's own, or a validation set's. */
  readonly heldOut: MatrixData;
  readonly folds: Folds;
  /** The model that every run goes on from, under the data's schema. */
  readonly start?: Model;
}

export interface FoldData {
  readonly training: MatrixData;
  readonly scored: MatrixData;
  /** Which of the held-out rows those are. */
  readonly rows: Uint32Array;
}

export function valueCount({ values }: MatrixData): number {
  return isSparse(values) ? values.values.length : values.length;
}

export function foldData({ data, heldOut, folds, start }: Division, fold: number): FoldData {
  const own = scoredRows(folds, fold);
  // No metric of a user's can then gain from the order of tied rows.
  const rows = heldOut.groups ? shuffled(own, 0) : own;
  const scored = selectedRows(heldOut, rows);
  if (folds.split === "valid") return { training: data, scored, rows };

  const trained = trainingRows(folds, fold, usedRows(data));
  // A starting model knows categories that these rows may lack.
  if (!start) dropUnseenCategories(scored, data, trained);
  const copies = valueCount(data) <= Math.min(MOST_COPIED.each, MOST_COPIED.all / folds.count);
  const training = copies ? selectedRows(data, trained) : withoutOthers(data, trained);
  return { training: { ...training, partial: true }, scored, rows };
}

/** What the model is trained on once the folds have been scored: all rows, or those of the last window. */
export function finalData({ data, folds }: Division): MatrixData {
  if (!folds.trainedUntil) return data;
  return { ...selectedRows(data, trainingRows(folds, folds.count, usedRows(data))), partial: true };
}

/** The same values, but the rows that are not listed have neither weight nor label. */
function withoutOthers(data: MatrixData, listed: Uint32Array): MatrixData {
  const only = <Numbers extends Float32Array | Float64Array>(all: Numbers): Numbers => {
    const width = all.length / data.rows;
    const kept = all.slice().fill(0) as Numbers;
    for (let at = 0; at < listed.length; at++)
      for (let k = listed[at] * width, end = k + width; k < end; k++) kept[k] = all[k];
    return kept;
  };
  const { weights = new Float32Array(data.rows).fill(1), labels, exactLabels } = data;
  return {
    ...data,
    weights: only(weights),
    labels: labels && only(labels),
    exactLabels: exactLabels && only(exactLabels),
  };
}

/** A category that the fold's training never saw is missing, as it will be in new rows. */
function dropUnseenCategories(scored: MatrixData, data: MatrixData, trained: Uint32Array): void {
  const { features } = data.schema;
  if (isSparse(data.values) || isSparse(scored.values)) return;
  for (const [index, { categories }] of features.entries()) {
    if (!categories) continue;
    const seen = new Uint8Array(categories.length);
    markSeen(seen, data.values.subarray(index), features.length, trained);
    if (seen.includes(0)) dropUnseen(seen, scored.values.subarray(index), features.length);
  }
}

function markSeen(seen: Uint8Array, codes: Float32Array, stride: number, rows: Uint32Array): void {
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at] * stride];
    if (code >= 0) seen[code | 0] = 1;
  }
}

function dropUnseen(seen: Uint8Array, codes: Float32Array, stride: number): void {
  for (let at = 0; at < codes.length; at += stride) if (seen[codes[at] | 0] === 0) codes[at] = NaN;
}
