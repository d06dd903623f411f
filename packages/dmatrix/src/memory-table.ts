import { GbtError } from "@gbt/core";
import { counted, show } from "@gbt/core/internal";
import type { Cell } from "@gbt/model";
import { isBlank } from "@gbt/model/internal";
import { type Column, rowIndex, Table } from "./table.js";

/** A table from a reader, an array of row objects, or an object of equal-length columns. */
export type TableLike = Table | readonly object[] | object;

/** A column of JavaScript values, whose types say what they are: "12" is text, not a number. */
export class MemoryColumn implements Column {
  readonly name: string;
  readonly #cellAt: (row: number) => unknown;

  constructor(name: string, cellAt: (row: number) => unknown) {
    this.name = name;
    this.#cellAt = cellAt;
  }

  static of(name: string, cells: ArrayLike<unknown>): MemoryColumn {
    return new MemoryColumn(name, (row) => cells[row]);
  }

  /** The columns of row-major cells. */
  static interleaved(name: string, cells: ArrayLike<unknown>, width: number): MemoryColumn[] {
    return Array.from(
      { length: width },
      (_, k) => new MemoryColumn(name, (row) => cells[row * width + k]),
    );
  }

  number(row: number): number | undefined {
    const cell = this.cell(row);
    if (cell === null) return NaN;
    return typeof cell === "string" ? undefined : Number(cell);
  }

  text(row: number): string | null {
    const cell = this.cell(row);
    return cell === null ? null : String(cell);
  }

  cell(row: number): Cell {
    const cell = this.#cellAt(row);
    if (isBlank(cell)) return null;
    const type = typeof cell;
    if (type === "number" || type === "string" || type === "boolean" || type === "bigint")
      return cell as Cell;
    throw new GbtError(
      "INVALID_FEATURE",
      `At ${rowIndex(row)}, column ${show(this.name)} holds ${show(cell)}. Convert it to a ` +
        "number, text, a boolean or null, or leave the column out with the ignore option.",
    );
  }
}

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function toTable(data: TableLike): Table {
  if (data instanceof Table) return data;
  if (Array.isArray(data)) return fromRows(data);
  if (Object.prototype.toString.call(data) === "[object Object]") return fromColumns(data);
  throw new GbtError(
    "INVALID_SHAPE",
    "Data must be a table, an array of row objects, an object of columns or a DMatrix, but got " +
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

function fromColumns(data: object): Table {
  const entries = Object.entries(data);
  const rows = entries[0]?.[1]?.length ?? 0;
  const columns = entries.map(([name, cells]) => {
    if (!isArrayLike(cells)) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Column ${show(name)} must be an array, but it is ${show(cells)}. Put a single row in an array.`,
      );
    }
    if (cells.length !== rows) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Column ${show(name)} has ${counted(cells.length, "value")}, but column ` +
          `${show(entries[0][0])} has ${rows}. All columns must be equally long.`,
      );
    }
    return MemoryColumn.of(name, cells);
  });
  return new Table(columns, rows);
}
