import { uncompressedName } from "../../bytes/file-names.js";
import type { FileFormat } from "../contract.js";
import { rememberedBy } from "../options.js";
import { libsvmTables } from "./table.js";

const LIBSVM_NAME = /\.(svm|libsvm|svmlight)$/i;

export const libsvm: FileFormat = {
  title: "LibSVM",
  options: ["encoding", "indexBase", "firstPair"],
  recognises(start, name, options) {
    if (LIBSVM_NAME.test(uncompressedName(name))) return true;
    // A line of one number or one pair, or of numbers and times with spaces between them, could be CSV too.
    const expected = options.firstPair ?? options.indexBase ?? options.model?.schema.indexBase;
    if (expected !== undefined && /^[-+.\d:]+\s*([\r\n]|$)/.test(start)) return true;
    const { format, headerLine } = rememberedBy(options);
    return !(format === "csv" && headerLine === 0) && looksLikeLibsvm(start);
  },
  tables: ({ opened, text, options, warn }, { batchBytes, lines }) =>
    libsvmTables(lines?.chunks ?? text, opened.name, options, warn, batchBytes, lines?.firstLine),
  rowsStart: async (_file, _stored, offset) => ({ start: offset, firstLine: 1 }),
};

/** Whether text starts as LibSVM does. No CSV header looks like a label followed by pairs. */
export function looksLikeLibsvm(start: string): boolean {
  const line = /^(?:[ \t]*(?:#.*)?[\r\n]+)*(.*)/.exec(start);
  return /^\s*[-+.\deE:]+(\s+qid:[^\s,]+)?\s+\d+:[^\s,]+(\s|$)/.test(line?.[1] ?? "");
}
