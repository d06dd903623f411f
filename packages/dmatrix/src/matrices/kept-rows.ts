import { mapSide } from "@gbt/core/internal";
import { isKept } from "../tables/rows.js";
import type { Place } from "../tables/table.js";
import { type ExactLabels, fromOrigins } from "./label-origins.js";
import { labelsOf, type MatrixData } from "./matrix-data.js";
import { copyRows, type RowSource, rowSource } from "./row-source.js";
import { selectedTyped } from "./selected-rows.js";

/** The labelled rows of positive weight, numbered afresh, with each group's rows together. */
export interface KeptRows extends RowSource, Pick<MatrixData, "typed" | "side"> {
  /** `targets` a row, row-major. */
  readonly labels: Float32Array;
  readonly targets: number;
  readonly weights?: Float32Array;
  /** Where each group starts, then where the last ends. */
  readonly groups?: Uint32Array;
  readonly baseMargins?: Float32Array;
  readonly place: Place;
  /** Present if the labels are measured from origins: then they and the base margins are less these offsets. */
  readonly exact?: ExactLabels;
}

/**
 * Drops the rows of zero weight. Groups keep the order in which they first appear, and so do their
 * rows. With an origin for each target, labels are measured from their base margins or else from that.
 */
export function keptRows(given: MatrixData, origins?: readonly number[]): KeptRows {
  const [data, exact] = origins ? fromOrigins(given, origins) : [given];
  const { weights, baseMargins, place, targets = 1 } = data;
  const { kept, groups } = arrange(data);
  const select = <Numbers extends Float32Array | Float64Array>(source: Numbers): Numbers =>
    kept ? copyRows(source, source.length / data.rows, kept) : source;
  return {
    ...rowSource(data, kept),
    labels: select(labelsOf(data)),
    targets,
    typed: kept ? selectedTyped(data, kept) : data.typed,
    weights: weights && select(weights),
    groups,
    baseMargins: baseMargins && select(baseMargins),
    side: mapSide(data.side, select),
    place: kept ? (row) => place(kept[row]) : place,
    exact: exact && { labels: select(exact.labels), offsets: select(exact.offsets) },
  };
}

/** The kept rows' labels and base margins with all their digits, and nothing taken from them. */
export function exactRows(data: MatrixData): ExactLabels & { readonly baseMargins?: Float64Array } {
  const { kept } = arrange(data);
  const select = (source: Float64Array): Float64Array =>
    kept ? copyRows(source, source.length / data.rows, kept) : source;
  const labels = select(data.exactLabels ?? Float64Array.from(labelsOf(data)));
  const baseMargins = data.exactBaseMargins && select(data.exactBaseMargins);
  return { labels, offsets: new Float64Array(labels.length), baseMargins };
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
