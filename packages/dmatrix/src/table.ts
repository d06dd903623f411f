import { GbtError } from "@gbt/core";
import { didYouMean, MAX_COLUMNS, show, showList } from "@gbt/core/internal";
import type { Cell } from "@gbt/model";

/** One column of a table. Whether it holds numbers or categories is decided later, from all of it. */
export interface Column {
  readonly name: string;
  /** The cell as a number: NaN if it is missing, undefined if it is not a number. */
  number(row: number): number | undefined;
  /** The cell as it was written, or null if it is empty. */
  text(row: number): string | null;
  /** The cell itself, where cells have types. Absent where all are text, as in a CSV file. */
  cell?(row: number): Cell;
}

export function cellOf(column: Column, row: number): Cell {
  return column.cell ? column.cell(row) : column.text(row);
}

/** A column from one of its rows on. */
export function columnFrom(column: Column, first: number): Column {
  return {
    name: column.name,
    number: (row) => column.number(first + row),
    text: (row) => column.text(first + row),
    ...(column.cell && { cell: (row: number) => cellOf(column, first + row) }),
  };
}

/** Says where a row is, for a message: `row 3`, or `data.csv, line 5`. */
export type Place = (row: number) => string;

export const rowIndex: Place = (row) => `row index ${row}`;

/** Named columns of equal length, as read from a file. */
export class Table {
  readonly rows: number;
  readonly columns: readonly Column[];
  readonly place: Place;
  /** What to call the table in a message: its file, if it has one. */
  readonly source: string;
  readonly #byName = new Map<string, Column>();

  constructor(columns: readonly Column[], rows: number, place = rowIndex, source = "The table") {
    this.rows = rows;
    this.columns = columns;
    this.place = place;
    this.source = source;
    checkColumnCount(columns.length);
    checkDistinctNames(columns.map(({ name }) => name));
    for (const column of columns) this.#byName.set(column.name, column);
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** Rows `first` to `end`, without a copy. */
  slice(first: number, end: number): Table {
    const columns = this.columns.map((column) => columnFrom(column, first));
    return new Table(columns, end - first, (row) => this.place(first + row), this.source);
  }

  /** The named column. `role` completes "no column … ", for the message if there is none. */
  column(name: string, role = ""): Column {
    const column = this.#byName.get(name);
    if (column) return column;
    const names = [...this.#byName.keys()];
    throw new GbtError(
      "MISSING_COLUMN",
      `${this.source} has no column ${show(name)}${role && ` ${role}`}.${didYouMean(name, names)} ` +
        (names.length > 0 ? `Its columns are ${showList(names)}.` : "It has no columns."),
    );
  }
}

export function checkColumnCount(count: number): void {
  if (count <= MAX_COLUMNS) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `There are ${count} columns, but the limit is ${MAX_COLUMNS}.`,
  );
}

export function checkDistinctNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Duplicate column name ${show(name)}. Rename one of them.`,
      );
    }
    seen.add(name);
  }
}
