import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import type { ResultArray } from "@gbt/predict";

/** With no copy, if they are all the rows in order. */
export function rowsOf(data: MatrixData, listed: Uint32Array): MatrixData {
  const isAll = listed.length === data.rows && listed.every((row, at) => row === at);
  return isAll ? data : selectedRows(data, listed);
}

/** From row-major predictions, lower bounds and upper bounds. */
export function boundsIn(intervals: ResultArray): ResultArray {
  return intervals.filter((_, at) => at % 3 > 0);
}
