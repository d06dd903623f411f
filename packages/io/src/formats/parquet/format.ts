import type { FileFormat } from "../contract.js";

export const parquet: FileFormat = {
  title: "Parquet",
  options: ["decimal", "dateOrder"],
  files: { name: /\.(parquet|parq|pq)$/i, kind: "Parquet" },
  signatures: ["PAR1\x15"],
  async *tables({ opened, options }, { batchBytes, fromRow }) {
    yield* (await import("./table.js")).parquetTables(opened, batchBytes, options.signal, fromRow);
  },
  rowCount: async ({ opened, options }) =>
    (await import("./table.js")).parquetRowCount(opened, options.signal),
};
