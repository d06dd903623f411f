// Each column's values, counted.
import { isSparse } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";

export interface Distribution {
  /** Distinct, and ascending. */
  readonly values: readonly number[];
  /** The rows that have each. */
  readonly counts: readonly number[];
  readonly missing: number;
}

export const sum = (counts: readonly number[]): number => counts.reduce((all, own) => all + own, 0);

/** Rows of zero weight do not count, and the others count once. */
export function rowsIn({ rows, weights }: MatrixData): number {
  return weights ? weights.reduce((kept, weight) => kept + +(weight > 0), 0) : rows;
}

/** One for each feature, in order. Sparse data takes the time of its stored entries. */
export function* distributionsOf(data: MatrixData): Generator<Distribution> {
  const { values, weights, schema } = data;
  const [features, rows] = [schema.features.length, rowsIn(data)];
  const isKept = (row: number): boolean => !weights || weights[row] > 0;
  if (!isSparse(values)) {
    const column = new Float32Array(rows);
    for (let feature = 0; feature < features; feature++) {
      for (let row = 0, at = 0; row < data.rows; row++)
        if (isKept(row)) column[at++] = values[row * features + feature];
      yield counted(column, 0, rows);
    }
    return;
  }
  const starts = new Uint32Array(features + 1);
  for (const feature of values.indices) starts[feature + 1]++;
  for (let feature = 0; feature < features; feature++) starts[feature + 1] += starts[feature];
  const [ends, byFeature] = [starts.slice(), new Float32Array(values.indices.length)];
  for (let row = 0; row < data.rows; row++)
    for (let at = values.offsets[row]; isKept(row) && at < values.offsets[row + 1]; at++)
      byFeature[ends[values.indices[at]]++] = values.values[at];
  for (let feature = 0; feature < features; feature++) {
    const stored = byFeature.subarray(starts[feature], ends[feature]);
    yield counted(stored, values.absent === "zero" ? rows - stored.length : 0, rows);
  }
}

/** Sorts `stored`, which puts NaN last. There are so many `zeros` besides. */
function counted(stored: Float32Array, zeros: number, rows: number): Distribution {
  const [values, counts]: number[][] = [[], []];
  const add = (value: number, count: number): void => {
    if (value === values[values.length - 1]) counts[counts.length - 1] += count;
    else counts[values.push(value + 0) - 1] = count;
  };
  let unplaced = zeros;
  for (const value of stored.sort()) {
    if (Number.isNaN(value)) break;
    if (unplaced > 0 && value >= 0) {
      add(0, unplaced);
      unplaced = 0;
    }
    add(value, 1);
  }
  if (unplaced > 0) add(0, unplaced);
  return { values, counts, missing: rows - sum(counts) };
}

/** The same, of the values that pass a test. */
export function where(
  { values, counts, missing }: Distribution,
  test: (value: number) => boolean,
): Distribution {
  return { values: values.filter(test), counts: counts.filter((_, i) => test(values[i])), missing };
}

/** The lower of two middle values; nothing, if there is none. */
export function medianOf({ values, counts }: Distribution): number | undefined {
  let left = sum(counts) / 2;
  return values.find((_, i) => {
    left -= counts[i];
    return left <= 0;
  });
}
