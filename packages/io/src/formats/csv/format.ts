import type { FileFormat } from "../contract.js";
import { csvRowsStart } from "./rows-start.js";
import { csvTables } from "./table.js";

/** Text with any delimiter. Whatever no other format recognises is read as this. */
export const csv: FileFormat = {
  title: "CSV",
  options: [
    "headerLine",
    "lastLine",
    "keepUnnamed",
    "keepEmptyRows",
    "keepTotals",
    "keepUnits",
    "decimal",
    "dateOrder",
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
