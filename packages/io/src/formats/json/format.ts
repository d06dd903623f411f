import type { FileFormat } from "../contract.js";
import { jsonTables } from "./table.js";

/** After any lines of comments, or the fence of a Markdown block. */
const JSON_START = /^\s*(?:(?:\/\/|#|```).*[\r\n]\s*)*(\[\s*[[\]{]|\{\s*["}])/;

/** JSON and JSON Lines. */
export const json: FileFormat = {
  title: "JSON",
  options: ["decimal", "dateOrder", "encoding"],
  files: { name: /\.(json|jsonl|ndjson)$/i, kind: "JSON" },
  recognises: (start) => JSON_START.test(start),
  tables: ({ opened, text }, { batchBytes }) => jsonTables(text, opened.name, batchBytes),
};
