export type { TableOptions } from "./inference/options.js";
export type { Csr, CsrOptions } from "./matrices/csr.js";
export type { DenseOptions } from "./matrices/dense.js";
export { DMatrix } from "./matrices/dmatrix.js";
export { gatherRows } from "./tables/gather-rows.js";
export type { TableLike } from "./tables/memory-table.js";
export type { Table } from "./tables/table.js";
export type { Batches, TableStream } from "./tables/table-stream.js";
