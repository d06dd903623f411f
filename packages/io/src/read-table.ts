import type { WarningHandler } from "@gbt/core";
import { canonicalOptions, checkSignal, checkType, warnOnConsole } from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { csvTable } from "./csv-table.js";
import { pathOf, readBytes } from "./read-bytes.js";

export interface ReadOptions {
  /** Told of anything in the file that is left out. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Reads a UTF-8 CSV file with a header line, gzipped or not. */
export async function readTable(file: string | URL, options: ReadOptions = {}): Promise<Table> {
  const { onWarning = warnOnConsole, signal }: ReadOptions = canonicalOptions(options, {
    onWarning: {},
    signal: {},
  });
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  const path = pathOf(file);
  return csvTable(readBytes(path, signal), path, onWarning);
}
