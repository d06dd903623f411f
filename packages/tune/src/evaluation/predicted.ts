// A model's margins for labelled rows, and the scores of any of those rows.

import { marginScorer } from "@gbt/booster";
import { checkNotEmpty } from "@gbt/booster/internal";
import type { MeanMetric, Metric } from "@gbt/core";
import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import { copyRows } from "@gbt/dmatrix/internal";
import { scaleMargins } from "@gbt/model/internal";
import type { EncodedRows, Predictor, ResultArray } from "@gbt/predict";
import { usedRows } from "../rows/columns.js";
import type { OutputShape } from "./options.js";

export interface Predicted {
  /** Their features are not needed, and would be copied. */
  readonly rows: MatrixData;
  /** Row-major, for all the rows. */
  readonly margins: ResultArray;
  readonly shape: OutputShape;
}

/** On the scale that the link takes, which another library's margins may not be. */
export async function scaledMargins(
  predictor: Predictor,
  encoded: EncodedRows,
  trees?: number,
): Promise<ResultArray> {
  const margins = await predictor.predict(encoded, "margin", trees);
  scaleMargins(encoded.model.rules, margins);
  return margins;
}

/** Rows of zero weight have not been checked, and so are not predicted. */
export async function marginsFor(predictor: Predictor, encoded: EncodedRows): Promise<ResultArray> {
  const { model, rows } = encoded;
  const used = usedRows(rows);
  checkNotEmpty("The data to score", used.length, rows.rows);
  const isAll = used.length === rows.rows;
  const own = isAll ? encoded : { ...encoded, rows: selectedRows(rows, used) };
  const margins = await scaledMargins(predictor, own);
  if (isAll) return margins;
  const { outputs } = model;
  const all = predictor.allocate(rows.rows, outputs);
  for (let at = 0; at < margins.length; at++)
    all[used[Math.floor(at / outputs)] * outputs + (at % outputs)] = margins[at];
  return all;
}

/** The listed rows, with each group's together. */
export function inGroups({ groups }: MatrixData, listed: Uint32Array): Uint32Array {
  return groups ? listed.toSorted((a, b) => groups[a] - groups[b] || a - b) : listed;
}

/** One score per metric. The listed rows have positive weights, and each group's are together. */
export function scoresOn(
  { rows, margins, shape }: Predicted,
  metrics: readonly Metric[],
  listed: Uint32Array,
): Promise<number[]> {
  const selected = selectedRows(rows, listed);
  const data = { ...selected, groups: selected.groups && fromZero(selected.groups) };
  const exact = margins instanceof Float64Array;
  return marginScorer(data, metrics, shape, { exact })(copyRows(margins, shape.outputs, listed));
}

/** Arranging rows takes time in proportion to their highest group number. */
function fromZero(groups: Uint32Array): Uint32Array {
  const numbers = new Uint32Array(groups.length);
  for (let at = 1; at < groups.length; at++)
    numbers[at] = numbers[at - 1] + +(groups[at] !== groups[at - 1]);
  return numbers;
}

/** By row, the unweighted losses of those listed. */
export async function lossesOn(
  predicted: Predicted,
  metric: MeanMetric,
  listed: Uint32Array,
): Promise<Float64Array> {
  const all = new Float64Array(predicted.rows.rows);
  let done = 0;
  const losses: MeanMetric["losses"] = (rows, out) => {
    metric.losses(rows, out);
    for (let at = 0; at < out.length; at++) all[listed[done++]] = out[at];
  };
  await scoresOn(predicted, [{ ...metric, losses }], listed);
  return all;
}

export function byName(
  metrics: readonly Metric[],
  scores: readonly number[],
): Record<string, number> {
  return Object.fromEntries(metrics.map(({ name }, at) => [name, scores[at]]));
}
