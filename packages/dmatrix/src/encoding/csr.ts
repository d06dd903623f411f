import {
  type Absent,
  canonicalOptions,
  GbtError,
  LIMITS,
  resolveParameters,
  type SparseRows,
  show,
} from "@gbt/core";
import type { MatrixData } from "../matrices/matrix-data.js";
import { isArrayLike } from "../tables/memory-table.js";
import { atRow } from "../tables/rows.js";
import { sortRow } from "../tables/sparse-rows.js";
import { rowIndex } from "../tables/table.js";
import { refuseAbsentOption } from "./absent-options.js";
import { type ArrayOptions, arrayData, arrayOptions, checkLength } from "./array-options.js";

/** Compressed sparse rows: row r has the entries from `offsets[r]` to `offsets[r + 1]`. */
export interface Csr {
  readonly offsets: ArrayLike<number | bigint>;
  /** Each entry's column, from 0. */
  readonly indices: ArrayLike<number | bigint>;
  /** NaN and null are missing. */
  readonly values: ArrayLike<number | null | undefined>;
}

/** The options of `DMatrix.csr`. */
export interface CsrOptions extends ArrayOptions {
  /** If given, it must agree with `offsets`. */
  readonly rows?: number;
  /**
   * What the entries that a row does not store are. Default: "missing" in training, as in XGBoost,
   * and afterwards whatever the model was trained with.
   */
  readonly absent?: Absent;
}

const ABSENT = { absent: { type: "choice", choices: ["missing", "zero"], help: "" } } as const;

export function checkedAbsent(absent: unknown): Absent {
  return resolveParameters(ABSENT, { absent }).absent ?? "missing";
}

export function csrData(entries: Csr, given: CsrOptions): MatrixData {
  const options = canonicalOptions(
    given,
    {
      rows: {},
      absent: {},
      ...arrayOptions,
    },
    refuseAbsentOption,
  ) as unknown as CsrOptions;
  const absent = checkedAbsent(options.absent);
  for (const name of ["offsets", "indices", "values"] as const) {
    if (!isArrayLike(entries?.[name]))
      refuse(
        `DMatrix.csr takes { offsets, indices, values }, three arrays, but ${name} is ${show(entries?.[name])}`,
      );
  }
  const rows = options.rows ?? Math.max(0, entries.offsets.length - 1);
  checkLength("offsets", entries.offsets, rows + 1, "one more than the rows");
  checkLength("indices", entries.indices, entries.values.length, "one per value");
  const data = arrayData(rows, options, (names) => ({ ...checkedEntries(entries, names), absent }));
  return { ...data, absentDeclared: options.absent !== undefined };
}

function refuse(problem: string): never {
  throw new GbtError("INVALID_SHAPE", `${problem}.`);
}

function checkedEntries(entries: Csr, names: readonly string[]): Omit<SparseRows, "absent"> {
  const offsets = checkedOffsets(entries.offsets, entries.values.length);
  let indices = wordsOf(entries.indices);
  let values = entries.values instanceof Float32Array ? entries.values : floatsOf(entries.values);
  let copied = false;
  for (let row = 0; row + 1 < offsets.length; row++) {
    const [first, end] = [offsets[row], offsets[row + 1]];
    let ascending = true;
    for (let entry = first; entry < end; entry++) {
      if (indices[entry] >= names.length) {
        refuse(
          `${atRow(rowIndex, row)}, indices[${entry}] is ${show(entries.indices[entry])}, but the columns ` +
            `are numbered from 0 to ${names.length - 1}. Correct it, or raise columns`,
        );
      }
      ascending &&= entry === first || indices[entry] > indices[entry - 1];
    }
    if (ascending) continue;
    if (!copied) [indices, values, copied] = [indices.slice(), values.slice(), true];
    const twice = sortRow(indices.subarray(first, end), values.subarray(first, end));
    if (twice !== undefined)
      refuse(
        `${atRow(rowIndex, row)}, column index ${twice} is stored twice. Merge the two entries`,
      );
  }
  return { offsets, indices, values };
}

function checkedOffsets(given: Csr["offsets"], count: number): Uint32Array {
  if (count > LIMITS.cells)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `There are ${count} entries, but the limit is ${LIMITS.cells}.`,
    );
  const offsets = wordsOf(given);
  const last = offsets.length - 1;
  const bad = offsets.findIndex(
    (offset, i) => offset > (i === 0 ? 0 : count) || offset < (i === last ? count : offsets[i - 1]),
  );
  if (bad < 0) return offsets;
  return refuse(
    `offsets[${bad}] is ${show(given[bad])}, but offsets must be integers that start at 0, never ` +
      `fall, and end at the number of entries, ${count}`,
  );
}

/** Whatever is not a count becomes too large to be one. */
function wordsOf(given: ArrayLike<unknown>): Uint32Array {
  if (given instanceof Uint32Array || given instanceof Int32Array)
    return new Uint32Array(given.buffer, given.byteOffset, given.length);
  const words = new Uint32Array(given.length);
  for (let i = 0; i < words.length; i++) {
    const value = typeof given[i] === "bigint" ? Number(given[i]) : given[i];
    words[i] = typeof value === "number" && value === value >>> 0 ? value : -1;
  }
  return words;
}

function floatsOf(given: ArrayLike<unknown>): Float32Array {
  const floats = new Float32Array(given.length);
  for (let i = 0; i < floats.length; i++) {
    const value = given[i] ?? NaN;
    if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "boolean")
      throw new GbtError(
        "INVALID_FEATURE",
        `values[${i}] is ${show(value)}, but DMatrix.csr takes numbers.`,
      );
    floats[i] = Number(value);
  }
  return floats;
}
