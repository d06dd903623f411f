import type { Place } from "../tables/table.js";
import { isKept, labelsOf, type MatrixData } from "./matrix-data.js";
import { copyRows, type RowSource, rowSource } from "./row-source.js";

/** The labelled rows of positive weight, numbered afresh, with each group's rows together. */
export interface KeptRows extends RowSource {
  /** `targets` a row, row-major. */
  readonly labels: Float32Array;
  readonly targets: number;
  readonly weights?: Float32Array;
  /** Where each group starts, then where the last ends. */
  readonly groups?: Uint32Array;
  readonly baseMargins?: Float32Array;
  readonly place: Place;
}

/** Drops the rows of zero weight. Groups keep the order in which they first appear, and so do their rows. */
export function keptRows(data: MatrixData): KeptRows {
  const { weights, baseMargins, place, targets = 1 } = data;
  const { kept, groups } = arrange(data);
  const select = (source: Float32Array): Float32Array =>
    kept ? copyRows(source, source.length / data.rows, kept) : source;
  return {
    ...rowSource(data, kept),
    labels: select(labelsOf(data)),
    targets,
    weights: weights && select(weights),
    groups,
    baseMargins: baseMargins && select(baseMargins),
    place: kept ? (row) => place(kept[row]) : place,
  };
}

/** `kept` is left out when it would be every row, in order. */
function arrange({ rows, weights, groups }: MatrixData): {
  kept?: Uint32Array;
  groups?: Uint32Array;
} {
  if (!groups && !weights?.includes(0)) return {};
  const count = groups?.reduce((most, group) => Math.max(most, group + 1), 0) ?? 1;
  const bounds = new Uint32Array(count + 1);
  for (let row = 0; row < rows; row++) if (isKept(weights, row)) bounds[(groups?.[row] ?? 0) + 1]++;
  for (let group = 0; group < count; group++) bounds[group + 1] += bounds[group];

  const next = bounds.slice();
  const kept = new Uint32Array(bounds[count]);
  for (let row = 0; row < rows; row++)
    if (isKept(weights, row)) kept[next[groups?.[row] ?? 0]++] = row;
  const unchanged = kept.length === rows && kept.every((row, i) => row === i);
  return {
    kept: unchanged ? undefined : kept,
    groups: groups && bounds.filter((bound, i) => bound !== bounds[i + 1]),
  };
}
