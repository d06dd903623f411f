import type { FileFormat } from "../contract.js";

export const excel: FileFormat = {
  title: "Excel",
  options: [
    "headerLine",
    "lastLine",
    "keepUnnamed",
    "keepEmptyRows",
    "keepTotals",
    "keepUnits",
    "decimal",
    "dateOrder",
    "sheet",
  ],
  files: { name: /\.xls[xm]?$/i, kind: "workbook" },
  // A ZIP archive of one data file has been unpacked by now.
  signatures: ["PK\x03\x04"],
  async *tables({ opened, options, warn }) {
    yield* (await import("./table.js")).excelTables(opened, options, warn);
  },
};
