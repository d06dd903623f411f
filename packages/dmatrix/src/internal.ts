// Shared among the gbt packages, which always have one version. Not for applications.
export { conform } from "./conform.js";
export { dataOf, matrixOf } from "./dmatrix.js";
export { type KeptRows, keptRows } from "./kept-rows.js";
export { allocateValues, checkBaseMargins, type MatrixData } from "./matrix-data.js";
export { isArrayLike, toTable } from "./memory-table.js";
export { everyLabel, withNumericClasses } from "./numeric-classes.js";
export { checkColumnCount, Table } from "./table.js";
export { tableOptions } from "./tabular.js";
