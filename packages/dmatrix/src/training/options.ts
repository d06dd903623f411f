// What the reading of training and validation data is told.
import {
  type Collective,
  canonicalOptions,
  checkSignal,
  checkType,
  GbtError,
  type Storage,
  showOption,
  singleProcess,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { DMatrix } from "../encoding/dmatrix.js";
import { type TableOptions, tableOptions } from "../inference/options.js";
import { isNested, type TableLike } from "../tables/memory-table.js";
import { isStreamed, type StreamContext } from "../tables/table-stream.js";

/** A table, rows in an array or from an iterable, an object of columns, an Arrow table, a DuckDB result or a DMatrix. */
export type Data = TableLike | DMatrix;

/** The options that `readTrainingData` and `readValidationData` share. */
export interface DataOptions extends TableOptions {
  /** The processes that each hold a share of the rows. Default: this one alone. */
  readonly collective?: Collective;
  /** Where the values of a stream wait. A stream needs one, and so do tables in several processes. */
  readonly storage?: Storage;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Those options, checked, with the ones that describe the columns set apart. */
export interface CheckedOptions extends StreamContext {
  readonly columns: TableOptions;
  readonly onWarning: WarningHandler;
  readonly signal?: AbortSignal;
}

const KNOWN = { ...tableOptions, collective: {}, storage: {}, signal: {}, onWarning: {} };

const NO_STORAGE: Storage = {
  limit: Infinity,
  used: () => 0,
  open() {
    throw new GbtError(
      "INVALID_PARAMETER",
      `A stream, or a table in several processes, needs temporary files. Give ${showOption("storage")}, as withStorage lends it.`,
    );
  },
};

export function checkDataOptions(given: DataOptions): CheckedOptions {
  const {
    collective = singleProcess,
    storage = NO_STORAGE,
    signal,
    onWarning = warnOnConsole,
    ...columns
  }: DataOptions = canonicalOptions(given, KNOWN);
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  return { columns, collective, storage, signal, onWarning };
}

/** Processes agree on what their tables' columns mean as they do for streams. */
export function asStreamIfShared(data: Data, { size }: Collective): Data {
  return size > 1 && !(data instanceof DMatrix || isStreamed(data) || isNested(data))
    ? () => [data]
    : data;
}
