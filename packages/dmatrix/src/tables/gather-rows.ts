// Rows that can be gone through only once, or must be waited for.
import { GbtError } from "@gbt/core";
import { isArrowTable } from "./arrow-table.js";
import { MemoryColumn } from "./memory-column.js";
import { checkNotSpent, isArrayLike, isRowIterable, RowCopier, toTable } from "./memory-table.js";
import { Table } from "./table.js";

/** What is needed of a result of DuckDB's Node client, or a reader of one, so that it need not be installed. */
interface QueryResult {
  columnNames(): string[];
  getColumns(): unknown[][] | Promise<unknown[][]>;
  readAll?(): Promise<void>;
}

function isQueryResult(data: unknown): data is QueryResult {
  const { columnNames, getColumns } = Object(data);
  return typeof columnNames === "function" && typeof getColumns === "function";
}

/** Whether it gives rows, but is neither an array of them nor one of our tables. */
export function isRowSource(data: unknown): boolean {
  return (
    isArrowTable(data) ||
    isQueryResult(data) ||
    isRowIterable(data) ||
    Symbol.asyncIterator in Object(data)
  );
}

/**
 * Reads an iterable of rows, a cursor that gives rows or arrays of them, or a DuckDB result, into a
 * table that can be used again and again. Any other data comes back as it is.
 */
export async function gatherRows<Data extends object>(
  data: Data,
  signal?: AbortSignal,
): Promise<Data | Table> {
  if (isQueryResult(data)) {
    await data.readAll?.();
    const cells = await data.getColumns();
    const columns = data
      .columnNames()
      .map((name, index) => MemoryColumn.of(name, cells[index] ?? []));
    return checkNotSpent(data, new Table(columns, cells[0]?.length ?? 0));
  }
  if (isArrowTable(data)) return data;
  if (isRowIterable(data)) return toTable(data);
  if (!(Symbol.asyncIterator in Object(data))) return data;

  const rows = new RowCopier();
  for await (const given of data as AsyncIterable<unknown>) {
    signal?.throwIfAborted();
    if (given instanceof Table)
      throw new GbtError(
        "UNSUPPORTED",
        "These are batches of a file, not rows. Give train streamFiles(paths), or anything else await readTable(path).",
      );
    const isBatch =
      Array.isArray(given) &&
      (given.length === 0 || (typeof given[0] === "object" && !isArrayLike(given[0])));
    for (const row of isBatch || isArrowTable(given) ? (given as Iterable<unknown>) : [given])
      rows.add(row);
  }
  return checkNotSpent(data, rows.table());
}
