// Hashes of a few evenly spaced runs of a table's rows, by which the table is found again within another.
import { isSparse } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { mixHash } from "@gbt/model/internal";

const RUN_ROWS = 16;
const MOST_RUNS = 64;
/** An odd constant that spreads bits well. */
const FACTOR = 0x7feb352d;
/** Fewer runs than this may match by chance, or by a collision. */
const LEAST_FOUND = 3;
/** A table still lies in one stretch if this share of the other rows have come into it. */
const MOST_INSERTED = 0.1;
/** Or if no run was found in this share of it, at its ends. */
const MOST_UNFOUND = 0.2;

/** None, if the rows are too few to be found again. */
export function runsOf(data: MatrixData, listed: Uint32Array): number[] {
  const columns = data.schema.features.length;
  const runs = offsetsOf(listed.length).map(
    (first) => runHashes(data, listed.subarray(first, first + RUN_ROWS), columns)[0],
  );
  return runs.length < LEAST_FOUND ? [] : runs;
}

/** Where each run starts. The first starts the table, and the last ends it. */
function offsetsOf(rows: number): number[] {
  const length = Math.min(MOST_RUNS, Math.floor(rows / RUN_ROWS));
  return Array.from({ length }, (_, run) =>
    Math.floor((run * (rows - RUN_ROWS)) / Math.max(1, length - 1)),
  );
}

/** For each of the listed rows, the hash of the run that starts there. */
export function runHashes(data: MatrixData, listed: Uint32Array, columns: number): Uint32Array {
  const rows = listed.map(rowHasher(data, columns));
  const runs = new Uint32Array(Math.max(0, rows.length - RUN_ROWS + 1));
  let oldest = 1;
  for (let k = 0; k < RUN_ROWS; k++) oldest = Math.imul(oldest, FACTOR);
  for (let at = 0, hash = 0; at < rows.length; at++) {
    hash = (Math.imul(hash, FACTOR) + rows[at]) | 0;
    if (at >= RUN_ROWS) hash = (hash - Math.imul(rows[at - RUN_ROWS], oldest)) | 0;
    if (at >= RUN_ROWS - 1) runs[at - RUN_ROWS + 1] = hash;
  }
  return runs;
}

const wordsOf = ({ buffer, byteOffset, length }: Float32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** Of a row's first label and its first features. Zeros and missing values are passed over, as sparse rows leave them out. */
function rowHasher(data: MatrixData, columns: number): (row: number) => number {
  const { schema, targets = 1 } = data;
  const sparse = isSparse(data.values) ? data.values : undefined;
  const values = isSparse(data.values) ? data.values.values : data.values;
  const [words, labels] = [wordsOf(values), wordsOf(labelsOf(data))];
  const width = schema.features.length;
  return (row) => {
    const first = sparse ? sparse.offsets[row] : row * width;
    const end = sparse ? sparse.offsets[row + 1] : first + width;
    let hash = mixHash(1, labels[row * targets]);
    for (let at = first; at < end; at++) {
      const column = sparse ? sparse.indices[at] : at - first;
      if (column < columns && values[at]) hash = mixHash(mixHash(hash, column), words[at]);
    }
    return hash;
  };
}

export interface Found {
  /** If what is left of the table lies in one stretch, with few other rows, those. If not, only the runs' own. */
  readonly rows: Uint32Array;
  readonly isWhole: boolean;
}

/** Where a table of so many `rows` lies among the `listed` ones, whose runs have these `hashes`, if it does. */
export function tableAmong(
  { rows, runs }: { readonly rows: number; readonly runs: readonly number[] },
  hashes: Uint32Array,
  listed: Uint32Array,
): Found | undefined {
  const total = listed.length;
  // A run that comes twice, in either table, is of rows too alike to tell anything.
  const [absent, repeated] = [-1, -2];
  const places = new Map<number, number>();
  for (const hash of runs) places.set(hash, places.has(hash) ? repeated : absent);
  for (let at = 0; at < hashes.length; at++)
    if (places.has(hashes[at]))
      places.set(hashes[at], places.get(hashes[at]) === absent ? at : repeated);
  const found = offsetsOf(rows)
    .map((offset, run) => ({ offset, place: places.get(runs[run]) ?? absent }))
    .filter(({ place }) => place >= 0);
  if (found.length < LEAST_FOUND) return undefined;

  const [before, last] = [found[0].offset, found[found.length - 1].offset];
  const at = found.map(({ place }) => place);
  const [lowest, highest] = [Math.min(...at), Math.max(...at)];
  // Rows that were corrected hide a run, so the table may reach as far beyond those found as it did.
  const [first, end] = [Math.max(0, lowest - before), Math.min(total, highest + rows - last)];
  const inserted = highest - lowest - (last - before);
  const unfound = end - first - (highest + RUN_ROWS - lowest);
  const isWhole =
    inserted <= MOST_INSERTED * (total - (end - first)) && unfound <= MOST_UNFOUND * rows;
  if (isWhole) return { rows: listed.subarray(first, end), isWhole };
  const own = at.flatMap((place) => [...listed.subarray(place, place + RUN_ROWS)]);
  return { rows: Uint32Array.from(own), isWhole };
}
