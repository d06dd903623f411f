import type { FileFormat } from "../contract.js";
import { TABLE_LAYOUT_OPTIONS, TEXT_VALUE_OPTIONS } from "../options.js";

export const excel: FileFormat = {
  title: "Excel",
  options: [...TABLE_LAYOUT_OPTIONS, ...TEXT_VALUE_OPTIONS, "sheet"],
  files: { name: /\.xls[xm]?$/i, kind: "workbook" },
  // A ZIP archive of one data file has been unpacked by now.
  signatures: ["PK\x03\x04"],
  async *tables({ opened, options, warn }) {
    yield* (await import("./table.js")).excelTables(opened, options, warn);
  },
};
