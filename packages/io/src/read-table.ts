import { GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  resolveParameters,
  warnOnConsole,
} from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { csvTable } from "./csv-table.js";
import { libsvmTable, looksLikeLibsvm } from "./libsvm.js";
import { pathOf, peek, readBytes } from "./read-bytes.js";

export interface ReadOptions {
  /** Default: LibSVM if the name ends in .svm, .libsvm or .svmlight, or the first line looks so. */
  readonly format?: "csv" | "libsvm";
  /** For LibSVM: the index of the first feature. Default: found in training, and kept in the model. */
  readonly indexBase?: 0 | 1;
  /** Told of anything in the file that is left out. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
}

const SETTINGS = {
  format: { type: "choice", choices: ["csv", "libsvm"], help: "" },
  indexBase: { type: "integer", min: 0, max: 1, help: "" },
} as const;

const LIBSVM_NAME = /\.(svm|libsvm|svmlight)(\.gz)?$/i;

/** Reads a UTF-8 file, gzipped or not: CSV with a header line, or LibSVM. */
export async function readTable(file: string | URL, options: ReadOptions = {}): Promise<Table> {
  const named = canonicalOptions(options, { ...SETTINGS, onWarning: {}, signal: {} });
  resolveParameters(SETTINGS, named);
  const { format, indexBase, onWarning = warnOnConsole, signal }: ReadOptions = named;
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  const path = pathOf(file);
  const { first, chunks } = await peek(readBytes(path, signal));
  if (format ? format === "libsvm" : LIBSVM_NAME.test(path) || looksLikeLibsvm(first))
    return libsvmTable(chunks, path, indexBase, onWarning);
  const table = await csvTable(chunks, path, onWarning);
  if (indexBase === undefined) return table;
  throw new GbtError(
    "INVALID_PARAMETER",
    `indexBase is for LibSVM files, but ${path} is CSV. Leave it out.`,
  );
}
