import { GbtError } from "@gbt/core";
import { counted, show, showColumn } from "@gbt/core/internal";
import { fromArrow, isArrowTable } from "./arrow-table.js";
import { MemoryColumn } from "./memory-column.js";
import { type Place, rowIndex, Table } from "./table.js";
import { isStreamed } from "./table-stream.js";

/** A table from a reader, an array of row objects, an object of equal-length columns, or an Arrow table. */
export type TableLike = Table | readonly object[] | object;

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function toTable(data: TableLike): Table {
  if (data instanceof Table) return data;
  if (isStreamed(data))
    throw new GbtError(
      "UNSUPPORTED",
      "Only train takes a stream of batches. Here, give all the rows at once: for a file, use await readTable(path).",
    );
  if (isArrowTable(data)) return fromArrow(data);
  if (Array.isArray(data)) return fromRows(data);
  if (Object.prototype.toString.call(data) === "[object Object]") return fromColumns(data);
  throw new GbtError(
    "INVALID_SHAPE",
    "Data must be a table, an array of row objects, an object of columns, an Arrow table or a DMatrix, but got " +
      `${show(data)}. For a file, use await readTable(path); for a flat array, DMatrix.dense().`,
  );
}

function fromRows(rows: readonly unknown[]): Table {
  const names = new Set<string>();
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (typeof row !== "object" || row === null || isArrayLike(row)) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Each row must be an object with named values, but ${rowIndex(index)} is ${show(row)}. ` +
          "For rows of plain numbers, use DMatrix.dense().",
      );
    }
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
