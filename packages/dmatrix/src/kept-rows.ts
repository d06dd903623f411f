import type { Feature } from "@gbt/core";
import { labelsOf, type MatrixData } from "./matrix-data.js";
import type { Place } from "./table.js";

/** The labelled rows of positive weight, numbered afresh. */
export interface KeptRows {
  readonly features: readonly Feature[];
  readonly rows: number;
  readonly labels: Float32Array;
  readonly weights?: Float32Array;
  readonly baseMargins?: Float32Array;
  readonly place: Place;
  /** A fresh pass over the values, row-major. A batch is valid until the next is asked for. */
  batches(maxRows: number): Iterable<Float32Array>;
}

/** Drops the rows of zero weight. Their features are skipped batch by batch, never copied whole. */
export function keptRows(data: MatrixData): KeptRows {
  const { values, weights, baseMargins, place } = data;
  const { features } = data.schema;
  const columns = features.length;
  const kept = weights?.includes(0) ? indicesAboveZero(weights) : undefined;
  const rows = kept?.length ?? data.rows;

  function select(source: Float32Array, first = 0, end = rows, out?: Float32Array): Float32Array {
    const width = data.rows === 0 ? 0 : source.length / data.rows;
    if (!kept) return source.subarray(first * width, end * width);
    const selected =
      out?.subarray(0, (end - first) * width) ?? new Float32Array((end - first) * width);
    for (let row = first, to = 0; row < end; row++) {
      for (let from = kept[row] * width, left = width; left > 0; left--)
        selected[to++] = source[from++];
    }
    return selected;
  }

  return {
    features,
    rows,
    labels: select(labelsOf(data)),
    weights: weights && select(weights),
    baseMargins: baseMargins && select(baseMargins),
    place: kept ? (row) => place(kept[row]) : place,
    *batches(maxRows) {
      const buffer = kept && new Float32Array(Math.min(rows, maxRows) * columns);
      for (let first = 0; first < rows; first += maxRows) {
        yield select(values, first, Math.min(rows, first + maxRows), buffer);
      }
    },
  };
}

function indicesAboveZero(weights: Float32Array): Uint32Array {
  const indices = new Uint32Array(weights.length);
  let count = 0;
  for (let row = 0; row < weights.length; row++) if (weights[row] > 0) indices[count++] = row;
  return indices.subarray(0, count);
}
