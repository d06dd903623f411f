// Labels such as timestamps can lie too close together for float32. They are then measured from an
// origin, which the model adds back in float64.
import { allMax, type Collective } from "@gbt/core";
import { isKept } from "../tables/rows.js";
import { labelsOf, type MatrixData } from "./matrix-data.js";

/** Labels whose spread is under this share of their size have at most a few thousand float32 among them. */
export const NARROW = 1 / 4096;

export interface ExactLabels {
  /** As they were given, and what was taken from each. Both are row-major. */
  readonly labels: Float64Array;
  readonly offsets: Float64Array;
}

/** Each label's base margin, or the row's first if the labels have several each. */
function baseMarginAt({
  baseMargins,
  exactBaseMargins,
  rows,
  targets = 1,
}: MatrixData): ((row: number, target: number) => number) | undefined {
  const margins = exactBaseMargins ?? baseMargins;
  if (!margins) return undefined;
  const width = margins.length / rows;
  return (row, target) => margins[row * width + (width === targets ? target : 0)];
}

/** The greatest of a target's −label, |label|, −rest and rest, which is what the trees must fit: the label less its base margin. */
function extremesOf(data: MatrixData, target: number): number[] {
  const { rows, weights, targets = 1 } = data;
  const labels = data.exactLabels ?? labelsOf(data);
  const baseMargin = baseMarginAt(data);
  const most = [-Infinity, 0, -Infinity, -Infinity];
  for (let row = 0; row < rows; row++) {
    if (!isKept(weights, row)) continue;
    const label = labels[row * targets + target];
    const rest = baseMargin ? label - baseMargin(row, target) : label;
    most[0] = Math.max(most[0], -label);
    most[1] = Math.max(most[1], Math.abs(label));
    most[2] = Math.max(most[2], -rest);
    most[3] = Math.max(most[3], rest);
  }
  return most;
}

/** An origin for each target, if any needs one. Labels that were given as float32 stay as they are. */
export async function labelOrigins(
  data: MatrixData,
  collective: Collective,
): Promise<number[] | undefined> {
  const { exactLabels, schema, targets = 1 } = data;
  const [wasRounded] = await allMax(collective, [exactLabels ? 1 : 0]);
  if (schema.classes || !(wasRounded || schema.target !== undefined)) return undefined;
  const origins: number[] = [];
  let needed = false;
  for (let target = 0; target < targets; target++) {
    const all = await allMax(collective, extremesOf(data, target));
    const spread = all[3] + all[2];
    needed ||= spread > 0 && spread < NARROW * all[1];
    origins.push(-all[0] + 0);
  }
  return needed ? origins : undefined;
}

/** The data with its labels and base margins less their offsets, and the labels as they were. */
export function fromOrigins(
  data: MatrixData,
  origins: readonly number[],
): [MatrixData, ExactLabels] {
  const { rows, targets = 1 } = data;
  const labels = data.exactLabels ?? Float64Array.from(labelsOf(data));
  const baseMargin = baseMarginAt(data);
  const offsets = labels.map((_, at) =>
    baseMargin ? baseMargin(Math.floor(at / targets), at % targets) : origins[at % targets],
  );
  const margins = data.exactBaseMargins ?? data.baseMargins;
  const width = (margins?.length ?? 0) / rows;
  const offsetOf = (at: number): number =>
    offsets[width === targets ? at : Math.floor(at / width) * targets];
  const shifted = {
    ...data,
    labels: Float32Array.from(labels, (label, at) => label - offsets[at]),
    baseMargins: margins && Float32Array.from(margins, (margin, at) => margin - offsetOf(at)),
  };
  return [shifted, { labels, offsets }];
}
