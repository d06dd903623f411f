// Shared among the gbt packages, which always have one version. Not for applications.
export { withUnseenMissing } from "./array-features.js";
export { type ConformOptions, conform } from "./conform.js";
export { dataOf, matrixOf } from "./dmatrix.js";
export { type KeptRows, keptRows } from "./kept-rows.js";
export {
  allocateValues,
  checkBaseMargins,
  checkCellCount,
  type MatrixData,
} from "./matrix-data.js";
export { MemoryColumn } from "./memory-column.js";
export { fromColumns, isArrayLike, toTable } from "./memory-table.js";
export { everyLabel, withNumericClasses, withSharedLabels } from "./numeric-classes.js";
export { copyRows, rowSource } from "./row-source.js";
export { RowStage } from "./row-stage.js";
export { isSparse, selectRows, sortRow, sparseValue } from "./sparse-rows.js";
export { SparseTable } from "./sparse-table.js";
export { conformStream, inferStream, refuseForMatrix } from "./stream/matrices.js";
export { isStreamed, type Part, type StreamContext, TableStream } from "./stream/table-stream.js";
export {
  type Column,
  checkColumnCount,
  type Place,
  Table,
  type TextOptions,
  type TextStyle,
  textParameters,
} from "./table.js";
export { tableData, tableOptions } from "./tabular.js";
export { Tally } from "./tally.js";
export {
  type ArrowTable,
  calendarColumn,
  fromArrow,
  isArrowTable,
  PANDAS_INDEX,
} from "./typed-columns.js";
