import { type MatrixData, selectedRows } from "@gbt/dmatrix/internal";
import type { Results } from "@gbt/predict/internal";

/** The listed rows, with each group's together. */
export function inGroups({ groups }: MatrixData, listed: Uint32Array): Uint32Array {
  return groups ? listed.toSorted((a, b) => groups[a] - groups[b] || a - b) : listed;
}

/** With no copy, if they are all the rows in order. */
export function rowsOf(data: MatrixData, listed: Uint32Array): MatrixData {
  const isAll = listed.length === data.rows && listed.every((row, at) => row === at);
  return isAll ? data : selectedRows(data, listed);
}

/** From row-major predictions, lower bounds and upper bounds. */
export function boundsIn(intervals: Results): Results {
  return intervals.filter((_, at) => at % 3 > 0);
}
