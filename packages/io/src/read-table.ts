import { GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  ranges,
  resolveParameters,
  warnOnConsole,
} from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { csvTables } from "./csv-table.js";
import { libsvmTables, looksLikeLibsvm } from "./libsvm.js";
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

const BATCH_BYTES = 1 << 22;
const LIBSVM_NAME = /\.(svm|libsvm|svmlight)(\.gz)?$/i;

/** Reads a UTF-8 file, gzipped or not: CSV with a header line, or LibSVM. */
export async function readTable(file: string | URL, options: ReadOptions = {}): Promise<Table> {
  for await (const table of tablesOf(file, options, Infinity)) return table;
  throw new Error("A reader gave no table.");
}

/**
 * Reads the same files a few megabytes of rows at a time, so that their size does not matter.
 * `maxRows` makes the batches shorter still. There is always at least one, which may have no rows.
 */
export async function* readBatches(
  file: string | URL,
  { maxRows, ...options }: ReadOptions & { readonly maxRows?: number } = {},
): AsyncGenerator<Table> {
  resolveParameters({ maxRows: { type: "integer", min: 1, help: "" } }, { maxRows });
  for await (const table of tablesOf(file, options, BATCH_BYTES)) {
    if (maxRows === undefined || table.rows <= maxRows) yield table;
    else for (const [first, end] of ranges(table.rows, maxRows)) yield table.slice(first, end);
  }
}

async function* tablesOf(
  file: string | URL,
  options: ReadOptions,
  batchBytes: number,
): AsyncGenerator<Table> {
  const named = canonicalOptions(options, { ...SETTINGS, onWarning: {}, signal: {} });
  resolveParameters(SETTINGS, named);
  const { format, indexBase, onWarning = warnOnConsole, signal }: ReadOptions = named;
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  const path = pathOf(file);
  const { first, chunks } = await peek(readBytes(path, signal));
  const said = new Set<string>();
  const warnOnce = (message: string): void => {
    if (!said.has(message)) onWarning(message);
    said.add(message);
  };
  if (format ? format === "libsvm" : LIBSVM_NAME.test(path) || looksLikeLibsvm(first)) {
    yield* libsvmTables(chunks, path, indexBase, warnOnce, batchBytes);
    return;
  }
  for await (const table of csvTables(chunks, path, onWarning, batchBytes)) {
    if (indexBase !== undefined)
      throw new GbtError(
        "INVALID_PARAMETER",
        `indexBase is for LibSVM files, but ${path} is CSV. Leave it out.`,
      );
    yield table;
  }
}
