import type { SparseRows } from "@gbt/core";

export function absentValue({ absent }: Pick<SparseRows, "absent">): number {
  return absent === "zero" ? 0 : NaN;
}

/** The first position from `first` whose entry is above `limit`, or `end`. */
export function firstAbove(
  ascending: ArrayLike<number>,
  first: number,
  end: number,
  limit: number,
): number {
  let low = first;
  for (let high = end; low < high; ) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sparseValue(rows: SparseRows, row: number, feature: number): number {
  const { offsets, indices, values } = rows;
  const entry = firstAbove(indices, offsets[row], offsets[row + 1], feature) - 1;
  return entry >= offsets[row] && indices[entry] === feature ? values[entry] : absentValue(rows);
}

/** Writes rows `first` to `end` in full to `out`, which is as long as they need. */
export function spellOut(
  rows: SparseRows,
  first: number,
  end: number,
  out: Float32Array,
): Float32Array {
  const { offsets, indices, values } = rows;
  const columns = out.length / (end - first);
  out.fill(absentValue(rows));
  for (let row = first, start = 0; row < end; row++, start += columns) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++)
      out[start + indices[entry]] = values[entry];
  }
  return out;
}

/** A copy of the listed rows, in that order. */
export function selectRows(rows: SparseRows, listed: Uint32Array): SparseRows {
  const offsets = new Uint32Array(listed.length + 1);
  listed.forEach((row, i) => {
    offsets[i + 1] = offsets[i] + rows.offsets[row + 1] - rows.offsets[row];
  });
  const indices = new Uint32Array(offsets[listed.length]);
  const values = new Float32Array(indices.length);
  listed.forEach((row, i) => {
    for (let to = offsets[i], from = rows.offsets[row]; to < offsets[i + 1]; to++, from++) {
      indices[to] = rows.indices[from];
      values[to] = rows.values[from];
    }
  });
  return { offsets, indices, values, absent: rows.absent };
}

/** Sorts one row's entries by index, in place. Returns an index that occurs twice, if any does. */
export function sortRow(indices: Uint32Array, values: Float32Array): number | undefined {
  const entries = Array.from(indices, (index, i) => [index, values[i]]).sort((a, b) => a[0] - b[0]);
  entries.forEach(([index, value], i) => {
    indices[i] = index;
    values[i] = value;
  });
  return indices.find((index, i) => index === indices[i - 1]);
}

/** A copy of the listed columns, in that order, out of so many. */
export function selectColumns(
  rows: SparseRows,
  listed: readonly number[],
  columns: number,
): SparseRows {
  const renumbered = new Int32Array(columns).fill(-1);
  for (const [position, column] of listed.entries()) renumbered[column] = position;
  const offsets = new Uint32Array(rows.offsets.length);
  const indices = new Uint32Array(rows.indices.length);
  const values = new Float32Array(indices.length);
  let count = 0;
  for (let row = 1; row < offsets.length; offsets[row++] = count) {
    for (let entry = rows.offsets[row - 1]; entry < rows.offsets[row]; entry++) {
      if (renumbered[rows.indices[entry]] < 0) continue;
      indices[count] = renumbered[rows.indices[entry]];
      values[count++] = rows.values[entry];
    }
    sortRow(indices.subarray(offsets[row - 1], count), values.subarray(offsets[row - 1], count));
  }
  return {
    offsets,
    indices: indices.subarray(0, count),
    values: values.subarray(0, count),
    absent: rows.absent,
  };
}

/** A copy in which every row stores one feature, with these values. */
export function withSparseColumn(
  old: SparseRows,
  feature: number,
  column: Float32Array,
): SparseRows {
  const offsets = new Uint32Array(old.offsets.length);
  const indices = new Uint32Array(old.indices.length + column.length);
  const values = new Float32Array(indices.length);
  let count = 0;
  const add = (index: number, value: number): void => {
    indices[count] = index;
    values[count++] = value;
  };
  for (let row = 0; row < column.length; offsets[++row] = count) {
    const end = old.offsets[row + 1];
    let entry = old.offsets[row];
    for (; entry < end && old.indices[entry] < feature; entry++)
      add(old.indices[entry], old.values[entry]);
    add(feature, column[row]);
    for (; entry < end; entry++)
      if (old.indices[entry] > feature) add(old.indices[entry], old.values[entry]);
  }
  return {
    offsets,
    indices: indices.subarray(0, count),
    values: values.subarray(0, count),
    absent: old.absent,
  };
}
