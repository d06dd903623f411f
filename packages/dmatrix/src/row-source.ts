import type { Feature, SparseRows } from "@gbt/core";
import type { MatrixData } from "./matrix-data.js";
import { isSparse, selectRows, spellOut } from "./sparse-rows.js";

/** The features of some rows. */
export interface RowSource {
  readonly features: readonly Feature[];
  readonly rows: number;
  readonly sparse?: SparseRows;
  /** A fresh pass over the values, row-major. A batch is valid until the next is asked for. */
  batches(maxRows: number): Iterable<Float32Array>;
}

/** All of a matrix's rows, or those listed, in that order. Dense ones are never copied whole. */
export function rowSource(data: MatrixData, listed?: Uint32Array): RowSource {
  const { features } = data.schema;
  const columns = features.length;
  const rows = listed?.length ?? data.rows;
  const values = listed && isSparse(data.values) ? selectRows(data.values, listed) : data.values;
  return {
    features,
    rows,
    sparse: isSparse(values) ? values : undefined,
    *batches(maxRows) {
      const inPlace = !listed && !isSparse(values);
      const buffer = new Float32Array(inPlace ? 0 : Math.min(rows, maxRows) * columns);
      for (let first = 0; first < rows; first += maxRows) {
        const end = Math.min(rows, first + maxRows);
        const out = buffer.subarray(0, (end - first) * columns);
        if (isSparse(values)) yield spellOut(values, first, end, out);
        else if (listed) yield copyRows(values, columns, listed.subarray(first, end), out);
        else yield values.subarray(first * columns, end * columns);
      }
    },
  };
}

export function copyRows(
  source: Float32Array,
  width: number,
  listed: Uint32Array,
  out: Float32Array = new Float32Array(listed.length * width),
): Float32Array {
  for (let i = 0, to = 0; i < listed.length; i++) {
    for (let from = listed[i] * width, left = width; left > 0; left--) out[to++] = source[from++];
  }
  return out;
}
