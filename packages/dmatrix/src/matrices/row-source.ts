import { type Absent, type Feature, isSparse, type SparseRows } from "@gbt/core";
import { selectRows, spellOut } from "../tables/sparse-rows.js";
import type { MatrixData, StoredValues } from "./matrix-data.js";

/** The features of some rows. */
export interface RowSource {
  readonly features: readonly Feature[];
  readonly rows: number;
  readonly sparse?: SparseRows;
  /** If the rows are sparse, or were before they were stored: what an absent entry stands for. */
  readonly absent?: Absent;
  /** A fresh pass over the values, row-major. A batch is valid until the next is asked for. */
  batches(maxRows: number): Iterable<Float32Array>;
}

/** All of a matrix's rows, or those listed, in that order. Dense ones are never copied whole. */
export function rowSource(data: MatrixData, listed?: Uint32Array): RowSource {
  const { features } = data.schema;
  const { stored } = data;
  const columns = features.length;
  const rows = listed?.length ?? data.rows;
  const values = listed && isSparse(data.values) ? selectRows(data.values, listed) : data.values;
  return {
    features,
    rows,
    sparse: isSparse(values) ? values : undefined,
    absent: isSparse(values) ? values.absent : stored?.absent,
    *batches(maxRows) {
      const inPlace = !listed && !stored && !isSparse(values);
      const buffer = new Float32Array(inPlace ? 0 : Math.min(rows, maxRows) * columns);
      for (let first = 0; first < rows; first += maxRows) {
        const end = Math.min(rows, first + maxRows);
        const out = buffer.subarray(0, (end - first) * columns);
        if (stored) yield readRows(stored, listed?.subarray(first, end) ?? first, columns, out);
        else if (isSparse(values)) yield spellOut(values, first, end, out);
        else if (listed) yield copyRows(values, columns, listed.subarray(first, end), out);
        else yield values.subarray(first * columns, end * columns);
      }
    },
  };
}

/** The rows from one on, or those listed: each run of neighbours in one read. */
function readRows(
  stored: StoredValues,
  rows: Uint32Array | number,
  width: number,
  out: Float32Array,
): Float32Array {
  if (typeof rows === "number") stored.read(rows, out);
  else {
    for (let first = 0, end = 1; first < rows.length; first = end++) {
      while (rows[end] === rows[end - 1] + 1) end++;
      stored.read(rows[first], out.subarray(first * width, end * width));
    }
  }
  return out;
}

/** From so many values on, adjacent rows are copied faster in one call. */
const LONG_RUN = 64;

export function copyRows<Numbers extends Float32Array | Float64Array>(
  source: Numbers,
  width: number,
  listed: Uint32Array,
  out = new (source.constructor as new (length: number) => Numbers)(listed.length * width),
): Numbers {
  for (let i = 0, to = 0; i < listed.length; ) {
    let from = listed[i++] * width;
    let end = from + width;
    for (; i < listed.length && listed[i] * width === end; i++) end += width;
    if (end - from < LONG_RUN) while (from < end) out[to++] = source[from++];
    else {
      out.set(source.subarray(from, end), to);
      to += end - from;
    }
  }
  return out;
}
