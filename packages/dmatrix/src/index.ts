export type { Csr, CsrOptions } from "./csr.js";
export type { DenseOptions } from "./dense.js";
export { DMatrix } from "./dmatrix.js";
export type { TableLike } from "./memory-table.js";
export type { Batches, TableStream } from "./stream/table-stream.js";
export type { Table } from "./table.js";
export type { TableOptions } from "./tabular.js";
