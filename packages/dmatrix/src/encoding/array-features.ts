// Looks over features that are already numbers, dense or sparse.

import { type Feature, GbtError, isSparse, LIMITS, showColumn } from "@gbt/core";
import { isSeen } from "@gbt/model/internal";
import { infiniteFeature } from "../columns/features.js";
import type { MatrixData } from "../matrices/matrix-data.js";
import { rowSource } from "../matrices/row-source.js";
import { atRow, isKept, type RowContext } from "../tables/rows.js";
import { firstAbove } from "../tables/sparse-rows.js";

type Values = MatrixData["values"];

const storedIn = (values: Values): Float32Array => (isSparse(values) ? values.values : values);

/** Refuses an infinite value in a row of positive weight. `source` holds the values as given. */
export function checkFinite(
  values: Values,
  features: readonly Feature[],
  { weights, place }: Omit<RowContext, "rows">,
  source: ArrayLike<unknown> = storedIn(values),
): void {
  const stored = storedIn(values);
  for (let cell = firstInfinite(stored, 0); cell >= 0; cell = firstInfinite(stored, cell + 1)) {
    const [row, feature] = isSparse(values)
      ? [firstAbove(values.offsets, 0, values.offsets.length, cell) - 1, values.indices[cell]]
      : [Math.floor(cell / features.length), cell % features.length];
    if (isKept(weights, row))
      throw infiniteFeature(place, row, features[feature].name, source[cell]);
  }
}

const SCANNED_CELLS = 1 << 14;
const INFINITY_LESS_SIGN = 0x7f80_0000 << 1;

function firstInfinite(values: Float32Array, from: number): number {
  // Short calls let the engine optimise the loop early, and whole.
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let first = from; first < bits.length; first += SCANNED_CELLS) {
    const found = findInfinite(bits, first, Math.min(bits.length, first + SCANNED_CELLS));
    if (found >= 0) return found;
  }
  return -1;
}

function findInfinite(bits: Int32Array, first: number, end: number): number {
  for (let cell = first; cell < end; cell++)
    if (bits[cell] << 1 === INFINITY_LESS_SIGN) return cell;
  return -1;
}

const CODE_BITS = 0xffff;

/** The next cell of a column that is neither NaN nor a code below `levels`, or else one past the end. */
function findUnknown(values: Float32Array, first: number, columns: number, levels: number): number {
  let cell = first;
  for (; cell < values.length; cell += columns) {
    const code = values[cell];
    if (code >= levels || (code !== (code & CODE_BITS) && !Number.isNaN(code))) break;
  }
  return cell;
}

/** Visits each stored value of some features that is neither NaN nor a code below its `levels`. `cell` is its place among all stored. */
function visitCodes(
  values: Values,
  columns: number,
  wanted: ReadonlySet<number>,
  levels: Uint32Array,
  visit: (code: number, feature: number, row: number, cell: number) => void,
): void {
  if (wanted.size === 0) return;
  if (!isSparse(values)) {
    for (const feature of wanted) {
      for (let cell = feature; ; cell += columns) {
        cell = findUnknown(values, cell, columns, levels[feature]);
        if (cell >= values.length) break;
        visit(values[cell], feature, Math.floor(cell / columns), cell);
      }
    }
    return;
  }
  const { offsets, indices, values: stored } = values;
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let cell = offsets[row]; cell < offsets[row + 1]; cell++) {
      const known = isSeen(stored[cell], levels[indices[cell]]) || Number.isNaN(stored[cell]);
      if (!known && wanted.has(indices[cell])) visit(stored[cell], indices[cell], row, cell);
    }
  }
}

/** Gives each categorical feature its levels: the largest code plus one, as XGBoost counts them. */
export function featuresOf(
  values: Values,
  plain: readonly Feature[],
  categorical: ReadonlySet<number>,
  { weights, place }: RowContext,
): Feature[] {
  // Where absent entries are zeros, they are category 0.
  const levels = new Uint32Array(plain.length).fill(
    isSparse(values) && values.absent === "zero" ? 1 : 0,
  );
  visitCodes(values, plain.length, categorical, levels, (code, feature, row) => {
    if (!isKept(weights, row)) return;
    if (!isSeen(code, LIMITS.levels)) {
      throw new GbtError(
        "INVALID_FEATURE",
        `${atRow(place, row)}, categorical column ${showColumn(plain[feature].name)} is ${code}, but codes ` +
          `must be integers from 0 to ${LIMITS.levels - 1}. Use NaN for a missing value.`,
      );
    }
    levels[feature] = code + 1;
  });
  return plain.map(({ name }, i) => (categorical.has(i) ? { name, levels: levels[i] } : { name }));
}

const BATCH_VALUES = 1 << 20;

/** For each of these features, one more than its highest code in a row of positive weight. */
export function levelsIn(data: MatrixData, features: readonly number[]): number[] {
  const width = data.schema.features.length;
  const levels = features.map(() => 0);
  let row = 0;
  for (const batch of rowSource(data).batches(Math.ceil(BATCH_VALUES / width))) {
    for (let at = 0; at < batch.length; at += width, row++) {
      if (data.weights?.[row] === 0) continue;
      for (let k = 0; k < features.length; k++) {
        const code = batch[at + features[k]];
        if (code >= levels[k] && isSeen(code, LIMITS.levels)) levels[k] = code + 1;
      }
    }
  }
  return levels;
}

/** The same data with NaN for each category that its schema lacks, so that it can be trained on. */
export function withUnseenMissing(data: MatrixData): MatrixData {
  const {
    values,
    schema: { features },
  } = data;
  const categorical = new Set([...features.keys()].filter((i) => features[i].levels !== undefined));
  let copy: Float32Array | undefined;
  const levels = Uint32Array.from(features, (feature) => feature.levels ?? 0);
  visitCodes(values, features.length, categorical, levels, (_code, _feature, _row, cell) => {
    copy ??= storedIn(values).slice();
    copy[cell] = NaN;
  });
  if (!copy) return data;
  return { ...data, values: isSparse(values) ? { ...values, values: copy } : copy };
}
