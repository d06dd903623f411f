import type { FileFormat } from "../contract.js";
import { TABLE_LAYOUT_OPTIONS, TEXT_VALUE_OPTIONS } from "../options.js";
import { csvRowsStart } from "./rows-start.js";
import { csvTables } from "./table.js";

/** Text with any delimiter. Whatever no other format recognises is read as this. */
export const csv: FileFormat = {
  title: "CSV",
  options: [
    ...TABLE_LAYOUT_OPTIONS,
    ...TEXT_VALUE_OPTIONS,
    "encoding",
    "delimiter",
    "naValues",
    "padShortRows",
  ],
  findsStyle: true,
  tables: ({ opened, text, options, warn }, { batchBytes, lines }) =>
    csvTables(text, opened.name, options, warn, batchBytes, lines),
  rowsStart: csvRowsStart,
};
