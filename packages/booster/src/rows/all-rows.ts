// Facts about the rows of all processes.
import {
  type Collective,
  ExactSum,
  gather,
  gatherJoined,
  groupWeight,
  type LabelledRows,
} from "@gbt/core";
import type { KeptRows } from "./kept-rows.js";

export interface Position {
  /** The global index of this process's first row, and the rows in all processes. */
  readonly offset: number;
  readonly totalRows: number;
}

export function totalWeight({ rows, weights }: KeptRows, collective: Collective): Promise<number> {
  const sum = new ExactSum();
  if (weights) sum.addColumn(weights, 0, 1);
  else sum.add(rows);
  return sum.total(collective);
}

export async function meanGroupWeight(
  { weights, groups = Uint32Array.of(0) }: KeptRows,
  collective: Collective,
): Promise<number> {
  const count = groups.length - 1;
  const sum = new ExactSum().addAll(count, (group) =>
    groupWeight(weights, groups[group], groups[group + 1]),
  );
  return (
    (await sum.total(collective)) / (await new ExactSum().addAll(1, () => count).total(collective))
  );
}

/** Every process's labels, weights, groups and side columns, joined in order. */
export async function allLabels(
  { rows, labels, targets, weights, groups, side }: KeptRows,
  collective: Collective,
): Promise<LabelledRows & { readonly groups?: Uint32Array }> {
  // Another process may have weights even if this one has none.
  const own = weights ?? (collective.size > 1 ? new Float32Array(rows).fill(1) : undefined);
  const allWeights = own && (await gatherJoined(collective, own));
  const bounds = [0];
  for (const part of await gather(collective, Float64Array.from(groups ?? []))) {
    const start = bounds[bounds.length - 1];
    for (const end of part.subarray(1)) bounds.push(start + end);
  }
  const columns: [string, Float64Array][] = [];
  for (const name of Object.keys(side ?? {}).sort())
    columns.push([name, await gatherJoined(collective, side?.[name] as Float64Array)]);
  return {
    side: Object.fromEntries(columns),
    labels: await gatherJoined(collective, labels),
    targets,
    weights: allWeights?.some((weight) => weight !== 1) ? allWeights : undefined,
    groups: bounds.length > 1 ? Uint32Array.from(bounds) : undefined,
  };
}
