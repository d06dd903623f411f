// Penalties are amounts of weight. Under weights that are all tiny the usual ones would block every
// split, so such weights are divided by their mean.

import type { Plan } from "../plan/plan.js";
import { PENALTIES } from "../settings/parameters.js";
import { type Position, totalWeight } from "./all-rows.js";
import type { KeptRows } from "./kept-rows.js";

const TINY_MEAN = 1 / 8;
/** Weights that sum to one, and those of any fold of them, come to less than this. */
const TINY_TOTAL = 1.5;

export function isTinyWeight(total: number, rows: number): boolean {
  return total < TINY_MEAN * rows || total < Math.min(TINY_TOTAL, rows);
}

/** The rows and the plan in the unit of weight. A penalty that was given keeps its meaning. */
export async function inWeightUnit(
  rows: KeptRows,
  { totalRows }: Position,
  plan: Plan,
): Promise<[KeptRows, Plan]> {
  const { settings, objective, collective, stated } = plan;
  // Such an objective divides by the groups' mean weight itself.
  const relative = objective.scope === "group" && objective.appliesWeights;
  const total = await totalWeight(rows, collective);
  const tiny = !relative && isTinyWeight(total, totalRows);
  const weightUnit = settings.weightUnit ?? (tiny ? total / totalRows : 1);
  if (weightUnit === 1)
    return [rows, { ...plan, settings: { ...settings, weightUnit: undefined } }];

  const weights = (rows.weights ?? new Float32Array(rows.rows).fill(1)).map(
    (weight) => weight / weightUnit,
  );
  const converted = PENALTIES.filter(
    (name) => stated.has(name) && settings.weightUnit === undefined,
  );
  const penalties = Object.fromEntries(
    converted.map((name) => [name, settings[name] / weightUnit]),
  );
  return [
    { ...rows, weights },
    { ...plan, settings: { ...settings, ...penalties, weightUnit } },
  ];
}
