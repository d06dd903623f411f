// Labels such as timestamps can lie too close together for float32. They are then measured from an
// origin. The margins leave it out, and the model has it in its base margin, which it adds in float64.
import { allMax, type Collective, GbtError, type Link } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { NARROW } from "@gbt/dmatrix/internal";
import { needsFloat64 } from "@gbt/model";
import type { Plan } from "../plan/plan.js";

/** Each target's origin, if the labels need one. A model that is trained on from has settled that. */
export async function originsFor(data: MatrixData, plan: Plan): Promise<number[] | undefined> {
  const { objective, initModel, resumed, collective } = plan;
  if (initModel && !needsFloat64(initModel.rules)) return undefined;
  if (resumed?.keepsSchema) return undefined;
  // Under the other links labels are classes or shares, and in a ranking they are grades.
  const isAmount = ["identity", "exp"].includes(objective.link) && objective.scope !== "group";
  if (!initModel && !objective.shiftInvariant && !isAmount) return undefined;
  const origins =
    initModel?.baseMargin.slice(0, data.targets ?? 1) ?? (await labelOrigins(data, collective));
  if (!origins || objective.shiftInvariant) return origins;
  throw new GbtError(
    "INVALID_LABEL",
    `The labels near ${origins[0]} lie too close together for float32, and ${objective.name} cannot measure them from an origin. ` +
      "Subtract one from them, or use a loss of the residual alone, such as reg:squarederror; your own says so with shiftInvariant.",
  );
}

/** What each output's margin leaves out. Expectiles after the first are steps from it. */
export function marginOrigins(
  origins: readonly number[] | undefined,
  link: Link,
  outputs: number,
): number[] {
  return Array.from({ length: outputs }, (_, output) =>
    !origins || (link === "expectile" && output > 0) ? 0 : origins[output % origins.length],
  );
}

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
    if (weights && !(weights[row] > 0)) continue;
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
async function labelOrigins(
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
