import { mapSide } from "@gbt/core/internal";
import { labelsOf, type MatrixData, type RowSource, rowSource, selectedRows } from "@gbt/dmatrix";
import { copyRows } from "@gbt/dmatrix/internal";
import { type ExactLabels, fromOrigins } from "./label-origins.js";

/** The labelled rows of positive weight, numbered afresh, with each group's rows together. */
export interface KeptRows extends RowSource, Pick<MatrixData, "side" | "place"> {
  /** `targets` a row, row-major. */
  readonly labels: Float32Array;
  readonly targets: number;
  readonly weights?: Float32Array;
  /** Where each group starts, then where the last ends. */
  readonly groups?: Uint32Array;
  readonly baseMargins?: Float32Array;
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
  const select = selectorOf(data, kept);
  return {
    ...rowSource(data, kept),
    labels: select(labelsOf(data)),
    targets,
    weights: weights && select(weights),
    groups,
    baseMargins: baseMargins && select(baseMargins),
    side: mapSide(data.side, select),
    place: kept ? (row) => place(kept[row]) : place,
    exact: exact && { labels: select(exact.labels), offsets: select(exact.offsets) },
  };
}

/** The same rows in the same order, as data to predict for. */
export function keptData(data: MatrixData): MatrixData {
  const { kept } = arrange(data);
  return kept ? selectedRows(data, kept) : data;
}

/** Gives those rows' part of an array that has so many numbers for each of the data's. */
export function keptSelector(
  data: MatrixData,
): <Numbers extends Float32Array | Float64Array>(source: Numbers) => Numbers {
  return selectorOf(data, arrange(data).kept);
}

function selectorOf({ rows }: MatrixData, kept?: Uint32Array): ReturnType<typeof keptSelector> {
  return (source) => (kept ? copyRows(source, source.length / rows, kept) : source);
}

/** `kept` is left out when it would be every row, in order. */
function arrange({ rows, weights, groups }: MatrixData): {
  kept?: Uint32Array;
  groups?: Uint32Array;
} {
  if (!groups && !weights?.includes(0)) return {};
  const isKept = (row: number): boolean => !weights || weights[row] > 0;
  const count = groups?.reduce((most, group) => Math.max(most, group + 1), 0) ?? 1;
  const bounds = new Uint32Array(count + 1);
  for (let row = 0; row < rows; row++) if (isKept(row)) bounds[(groups?.[row] ?? 0) + 1]++;
  for (let group = 0; group < count; group++) bounds[group + 1] += bounds[group];

  const next = bounds.slice();
  const kept = new Uint32Array(bounds[count]);
  for (let row = 0; row < rows; row++) if (isKept(row)) kept[next[groups?.[row] ?? 0]++] = row;
  const unchanged = kept.length === rows && kept.every((row, i) => row === i);
  return {
    kept: unchanged ? undefined : kept,
    groups: groups && bounds.filter((bound, i) => bound !== bounds[i + 1]),
  };
}
