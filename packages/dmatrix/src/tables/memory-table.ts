import { counted, GbtError, show, showColumn } from "@gbt/core";
import { fromArrow, isArrowTable } from "./arrow-table.js";
import { MemoryColumn } from "./memory-column.js";
import { checkColumnCount, type Place, rowIndex, Table } from "./table.js";
import { isStreamed } from "./table-stream.js";

/** A table from a reader, an array or other iterable of row objects, an object of equal-length columns, or an Arrow table. */
export type TableLike = Table | readonly object[] | object;

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

/** Whether the rows give their values by position, as in `number[][]`. */
export function isNested(data: unknown): data is readonly ArrayLike<unknown>[] {
  return Array.isArray(data) && isArrayLike(data[0]);
}

/** Any data with named columns as a table. Arrays are not copied; rows that must be awaited need `gatherRows` first. */
export function toTable(data: TableLike): Table {
  if (data instanceof Table) return data;
  if (isStreamed(data))
    throw new GbtError(
      "UNSUPPORTED",
      "Only train takes a stream of batches. Here, give all the rows at once: for a file, use await readTable(path).",
    );
  if (isArrowTable(data)) return fromArrow(data);
  if (Array.isArray(data)) return fromRows(data);
  if (isRowIterable(data)) {
    const rows = new RowCopier();
    for (const row of data) rows.add(row);
    return checkNotSpent(data, rows.table());
  }
  if (Symbol.asyncIterator in Object(data))
    throw new GbtError(
      "UNSUPPORTED",
      "These rows arrive asynchronously. Gather them first: await gatherRows(rows).",
    );
  if (Object.prototype.toString.call(data) === "[object Object]") return fromColumns(data);
  throw new GbtError(
    "INVALID_SHAPE",
    "Data must be a table, an array of row objects, an object of columns, an Arrow table or a DMatrix, but got " +
      `${show(data)}. For a file, use await readTable(path); for a flat array, DMatrix.dense().`,
  );
}

const readBefore = new WeakSet<object>();

/** Refuses the empty table of a cursor, a generator, a stream or a query's result that has already given its rows. */
export function checkNotSpent(source: object, table: Table): Table {
  if (table.rows === 0 && readBefore.has(source))
    throw new GbtError(
      "INVALID_SHAPE",
      "These rows can be read only once, and have been. To use them again, keep await gatherRows(rows).",
    );
  if (table.rows > 0 && ["next", "read", "getColumns"].some((method) => method in source))
    readBefore.add(source);
  return table;
}

export function isRowIterable(data: unknown): data is Iterable<unknown> {
  return (
    typeof data === "object" &&
    Symbol.iterator in Object(data) &&
    !isArrayLike(data) &&
    !(data instanceof Map)
  );
}

function checkRow(row: unknown, index: number): asserts row is Record<string, unknown> {
  if (typeof row === "object" && row !== null && !isArrayLike(row) && !(row instanceof Map)) return;
  throw new GbtError(
    "INVALID_SHAPE",
    `Each row must be an object with named values, but ${rowIndex(index)} is ${show(row)}. ` +
      "Give rows of plain numbers in one array, with labels.",
  );
}

/** Takes each row's values as it comes, since a cursor may use one object for all. */
export class RowCopier {
  readonly #columns = new Map<string, unknown[]>();
  #rows = 0;

  add(row: unknown): void {
    checkRow(row, this.#rows);
    for (const name of Object.keys(row)) {
      if (!this.#columns.has(name)) checkColumnCount(this.#columns.set(name, []).size);
      (this.#columns.get(name) as unknown[])[this.#rows] = row[name];
    }
    this.#rows++;
  }

  table(): Table {
    return new Table(
      [...this.#columns].map(([name, cells]) => MemoryColumn.of(name, cells)),
      this.#rows,
    );
  }
}

function fromRows(rows: readonly unknown[]): Table {
  const names = new Set<string>();
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    checkRow(row, index);
    for (const name of Object.keys(row)) names.add(name);
  }
  const records = rows as readonly Record<string, unknown>[];
  const columns = [...names].map(
    (name) =>
      new MemoryColumn(name, (row) =>
        Object.hasOwn(records[row], name) ? records[row][name] : undefined,
      ),
  );
  return new Table(columns, rows.length);
}

export function fromColumns(data: object, place?: Place, source?: string): Table {
  const entries = Object.entries(data);
  const rows = entries[0]?.[1]?.length ?? 0;
  const columns = entries.map(([name, cells]) => {
    if (!isArrayLike(cells)) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Column ${showColumn(name)} must be an array, but it is ${show(cells)}. Put a single row in an array.`,
      );
    }
    if (cells.length !== rows) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Column ${showColumn(name)} has ${counted(cells.length, "value")}, but column ` +
          `${show(entries[0][0])} has ${rows}. All columns must be equally long.`,
      );
    }
    return MemoryColumn.of(name, cells, place);
  });
  return new Table(columns, rows, place, source);
}
