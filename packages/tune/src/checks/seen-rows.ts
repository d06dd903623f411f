// Rows that a starting model was trained on cannot score it. So a model from `fit` keeps the hashes of
// a few evenly spaced runs of its rows. A whole run is needed to match one, so a hash tells of no one row.
import { counted, showOption } from "@gbt/core/internal";
import { isSparse, labelsOf, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { stir } from "@gbt/model/internal";
import { type Finding, findingOf } from "./findings.js";

type TrainedTable = NonNullable<Model["trainedOn"]>[number];

const RUN_ROWS = 16;
const MOST_RUNS = 64;
/** A model remembers so many of the latest tables. */
const MOST_TABLES = 12;
/** An odd constant that spreads bits well. */
const FACTOR = 0x7feb352d;
/** Fewer runs than this may match by chance, or by a collision. */
const LEAST_FOUND = 3;
/** The rows between runs are known if this share of those found lie as far from a neighbour as they did. */
const IN_STEP = 0.8;

export interface Seen {
  /** By row: 1 if the model was trained on it, or may have been. */
  readonly rows: Uint8Array;
  /** If not, the old rows are scattered among others, and only a few of them are marked. */
  readonly complete: boolean;
}

/** Those of a model, and the rows that it has now learned from. */
export function withTrainedTable(
  earlier: Model["trainedOn"] = [],
  data: MatrixData,
  used: Uint32Array,
  group?: string,
): Model["trainedOn"] {
  const columns = data.schema.features.length;
  const runs = offsetsOf(used.length).map(
    (first) => runHashes(data, used.subarray(first, first + RUN_ROWS), columns)[0],
  );
  const others = earlier.filter((table) => String(table.runs) !== String(runs));
  const own = { columns, rows: used.length, runs, ...(group !== undefined && { group }) };
  const all = runs.length < LEAST_FOUND ? others : [...others, own];
  return all.length > 0 ? all.slice(-MOST_TABLES) : undefined;
}

/** Where each run starts. The first starts the table, and the last ends it. */
function offsetsOf(rows: number): number[] {
  const length = Math.min(MOST_RUNS, Math.floor(rows / RUN_ROWS));
  return Array.from({ length }, (_, run) =>
    Math.floor((run * (rows - RUN_ROWS)) / Math.max(1, length - 1)),
  );
}

/** For each of the listed rows, the hash of the run that starts there. */
function runHashes(data: MatrixData, listed: Uint32Array, columns: number): Uint32Array {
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
    let hash = stir(1, labels[row * targets]);
    for (let at = first; at < end; at++) {
      const column = sparse ? sparse.indices[at] : at - first;
      if (column < columns && values[at]) hash = stir(stir(hash, column), words[at]);
    }
    return hash;
  };
}

/** Which of the listed rows a model has learned from, if any is known. Its schema must have encoded them. */
export function seenBy(model: Model, data: MatrixData, listed: Uint32Array): Seen | undefined {
  const hashes = new Map<number, Uint32Array>();
  const rows = new Uint8Array(data.rows);
  let [any, complete] = [false, true];
  for (const table of model.trainedOn ?? []) {
    const { columns } = table;
    if (!hashes.has(columns)) hashes.set(columns, runHashes(data, listed, columns));
    const stretches = stretchesOf(table, hashes.get(columns) as Uint32Array);
    if (!stretches) continue;
    any = true;
    complete &&= stretches.inStep;
    for (const [first, end] of stretches.spans)
      for (const row of listed.subarray(Math.max(0, first), end)) rows[row] = 1;
  }
  return any ? { rows, complete } : undefined;
}

/** Where a table's rows are. Beside a run that is in step, all up to where its neighbours were count too. */
function stretchesOf(
  { rows, runs }: TrainedTable,
  hashes: Uint32Array,
): { spans: [first: number, end: number][]; inStep: boolean } | undefined {
  // A run that comes twice is of rows too alike to tell anything.
  const [absent, repeated] = [-1, -2];
  const places = new Map(runs.map((hash) => [hash, absent]));
  for (let at = 0; at < hashes.length; at++)
    if (places.has(hashes[at]))
      places.set(hashes[at], places.get(hashes[at]) === absent ? at : repeated);
  const offsets = offsetsOf(rows);
  const shifts = runs.map((hash, run) => {
    const place = places.get(hash) as number;
    return place < 0 ? NaN : place - offsets[run];
  });
  const found = [...shifts.keys()].filter((run) => !Number.isNaN(shifts[run]));
  if (found.length < LEAST_FOUND) return undefined;
  const steady = found.filter(
    (run) => shifts[run] === shifts[run - 1] || shifts[run] === shifts[run + 1],
  );
  // Rows that came in between would show as a change of shift.
  const changes = found.filter((run) => Math.abs(shifts[run] - shifts[run - 1]) > 0).length;
  const inStep = Math.min(steady.length, found.length - changes) >= IN_STEP * found.length;
  const spans = (inStep ? steady : found).map((run): [number, number] => {
    const [before, after] = inStep ? [run - 1, run + 1] : [run, run];
    return [
      shifts[run] + (offsets[before] ?? offsets[run]),
      shifts[run] + (offsets[after] ?? offsets[run]) + RUN_ROWS,
    ];
  });
  return { spans, inStep };
}

export function onlyNewScored(seen: number, others: number): Finding {
  return findingOf(
    "action",
    "SEEN_ROWS",
    `${showOption("initModel")} was trained on ${counted(seen, "row")} of these, so those are trained on again, and only the other ${others} are scored. ` +
      `To choose the rows yourself, give ${showOption("foldColumn")}.`,
  );
}

export function seenScored(): Finding {
  return findingOf(
    "remark",
    "SEEN_ROWS",
    `${showOption("initModel")} was trained on rows that are scored here, so the scores are too good, and favour it over more rounds. ` +
      `Give only rows that came after it, or put those last, or name them with ${showOption("foldColumn")}.`,
  );
}
