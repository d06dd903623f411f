import {
  didYouMean,
  GbtError,
  LIMITS,
  type Notation,
  type Schema,
  showColumn,
  showList,
} from "@gbt/core";
import type { Cell } from "@gbt/model";

/** A type that a file declares for a column. `digits` are those of a second. */
export type DeclaredType =
  | { readonly kind: "boolean" | "date" }
  | { readonly kind: "integer"; readonly bits: number; readonly signed: boolean }
  | { readonly kind: "float"; readonly bits: 32 | 64 }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  | {
      readonly kind: "timestamp" | "time" | "duration";
      readonly digits: number;
      readonly zone?: string;
    };

/**
 * One column of a table. Whether it holds numbers or categories is decided later, from all of it.
 * Only `name`, `number` and `text` are needed. The members that are marked "Private" may change in any release.
 */
export interface Column {
  readonly name: string;
  /** The cell as a number: NaN if it is missing, undefined if it is not a number. */
  number(row: number): number | undefined;
  /** The cell as it was written, or null if it is empty. */
  text(row: number): string | null;
  /** Where cells may be lists: its items, null if it is missing, and undefined if it is something else. */
  list?(row: number): ArrayLike<unknown> | null | undefined;
  /** For copying it to output, where `text` will not do: in the column's one spelling, with every digit. */
  written?(row: number): string | null;
  /** For copying it to a format that has types. */
  readonly type?: DeclaredType;
  /** The cell itself, where cells have types. Absent where all are text, as in a CSV file. */
  cell?(row: number): Cell;
  /**
   * Private. A quick `number` for the rows from `first` on. False if one is not a finite float32 or missing,
   * or is digits with a leading zero.
   */
  floats?(first: number, out: Float32Array): boolean;
  /** Private. Whether no cell has over 7 characters or an exponent, so that float32 keeps all its numbers apart. */
  fewDigits?(): boolean;
  /** What its numbers are, if the source says that they are dates, or times or durations in hours. */
  readonly notation?: Notation;
  /** Private. The column as a model file of version 1 read it, if that differs: for durations, the counts that the source stores. */
  readonly stored?: Column;
  /** Whether the source says that its cells are categories, be they text or numbers. */
  readonly categorical?: boolean;
  /** For what only numbers the rows, as an unnamed index does. It is found by name, but is not in `columns`. */
  readonly hidden?: boolean;
}

/** What a user may say of the text in a table. */
export interface TextOptions {
  /** The decimal mark. Default: found from the values, if they show it. */
  readonly decimal?: "." | ",";
  /** The order of day, month and year in dates such as 01/02/2024. Default: likewise. */
  readonly dateOrder?: "dmy" | "mdy" | "ymd";
}

export const textParameters = {
  decimal: { type: "choice", choices: [".", ","], help: "" },
  dateOrder: { type: "choice", choices: ["dmy", "mdy", "ymd"], help: "" },
} as const;

/** What is known of how a table's text writes numbers. */
export interface TextStyle {
  readonly declared: TextOptions;
  /** The decimal mark of the file as a whole, for a column that does not show its own. */
  readonly decimal?: TextOptions["decimal"];
  /** The order of dates, for a column that does not show its own. */
  readonly dateOrder?: TextOptions["dateOrder"];
  /** Whether 1.200 might well be a whole number. */
  readonly commasLikely?: boolean;
  /** Whether the reader was told which words are missing numbers, so that no others are. */
  readonly ownMissingWords?: boolean;
  /** Shared by the batches of one file, so that a column is read in one way throughout. */
  readonly settled?: Map<string, Notation>;
  /** The options that its reader was given, and that a model trained on it is to remember. */
  readonly readOptions?: Schema["readOptions"];
}

export function cellOf(column: Column, row: number): Cell {
  return column.cell ? column.cell(row) : column.text(row);
}

/** A column from one of its rows on. */
export function columnFrom(column: Column, first: number): Column {
  return {
    name: column.name,
    notation: column.notation,
    type: column.type,
    stored: column.stored && columnFrom(column.stored, first),
    categorical: column.categorical,
    hidden: column.hidden,
    number: (row) => column.number(first + row),
    ...(column.floats && {
      floats: (row: number, out: Float32Array) => !!column.floats?.(first + row, out),
    }),
    fewDigits: column.fewDigits?.bind(column),
    text: (row) => column.text(first + row),
    list: column.list && ((row) => column.list?.(first + row)),
    written: column.written && ((row) => column.written?.(first + row) ?? null),
    ...(column.cell && { cell: (row: number) => cellOf(column, first + row) }),
  };
}

/** Says where a row is, for a message: `row 3`, or `data.csv, line 5`. */
export type Place = (row: number) => string;

export const rowIndex: Place = (row) => `row index ${row}`;

/** Named columns of equal length: what a reader of files gives. The members that are marked "Private" may change in any release. */
export class Table {
  readonly rows: number;
  /** All but the hidden ones. */
  readonly columns: readonly Column[];
  /** Says where a row is, for a message. */
  readonly place: Place;
  /** What to call the table in a message: its file, if it has one. */
  readonly source: string;
  /** Private. What its reader knows of how numbers are written. */
  readonly style: TextStyle;
  readonly #byName = new Map<string, Column>();

  constructor(
    columns: readonly Column[],
    rows: number,
    place = rowIndex,
    source = "The table",
    style: TextStyle = { declared: {} },
  ) {
    this.style = style;
    this.rows = rows;
    this.columns = columns.filter(({ hidden }) => !hidden);
    this.place = place;
    this.source = source;
    checkColumnCount(columns.length);
    checkDistinctNames(columns.map(({ name }) => name));
    for (const column of columns) this.#byName.set(column.name, column);
  }

  /** The hidden ones too, for making another table of them. */
  get allColumns(): Column[] {
    return [...this.#byName.values()];
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** Rows `from` to `to`, without a copy. They are counted as in an array's `slice`. */
  slice(from?: number, to?: number): Table {
    const [first, end] = boundsOf(this.rows, from, to);
    const columns = this.allColumns.map((column) => columnFrom(column, first));
    return new Table(
      columns,
      end - first,
      (row) => this.place(first + row),
      this.source,
      this.style,
    );
  }

  /** Private. The same rows, in another style and under another name. */
  restyled(style: TextStyle, source: string): Table {
    return new Table(this.allColumns, this.rows, this.place, source, style);
  }

  /** The named column. `role` completes "no column … ", for the message if there is none. */
  column(name: string, role = ""): Column {
    const column = this.#byName.get(name);
    if (column) return column;
    const names = this.columns.map((own) => own.name);
    throw new GbtError(
      "MISSING_COLUMN",
      `${this.source} has no column ${showColumn(name)}${role && ` ${role}`}.${didYouMean(name, names)} ` +
        (names.length > 0 ? `Its columns are ${showList(names)}.` : "It has no columns."),
    );
  }
}

export function checkColumnCount(count: number): void {
  if (count <= LIMITS.columns) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `There are ${count} columns, but the limit is ${LIMITS.columns}.`,
  );
}

export function checkDistinctNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      throw new GbtError(
        "INVALID_SHAPE",
        `Duplicate column name ${showColumn(name)}. Rename one of them.`,
      );
    }
    seen.add(name);
  }
}

/** Where a slice of so many rows starts and ends. */
export function boundsOf(rows: number, from = 0, to = rows): [first: number, end: number] {
  const [first, end] = [from, to]
    .map((at) => Math.trunc(at) || 0)
    .map((at) => (at < 0 ? Math.max(0, rows + at) : Math.min(rows, at)));
  return [first, Math.max(first, end)];
}
