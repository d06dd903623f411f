import { counted, GbtError, show } from "@gbt/core";
import { columnTypes, Table } from "@gbt/dmatrix";
import { checkColumnCount, fromColumns } from "@gbt/dmatrix/internal";
import type { Chunks } from "../../bytes/bytes.js";
import { type JsonValue, jsonValues } from "./values.js";

type Fields = JsonValue["value"];

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Rows as objects, in an array or one after another, in tables of about `batchBytes`; or one object that is a table. */
export async function* jsonTables(
  chunks: Chunks,
  name: string,
  batchBytes: number,
): AsyncGenerator<Table> {
  let rows = new Rows(name, []);
  let held = 0;
  let count = 0;
  let first: JsonValue | undefined;
  for await (const { values, bytes } of jsonValues(chunks, name)) {
    if (held >= batchBytes && count > 1 && rows.count > 0) {
      yield rows.table();
      [rows, held] = [new Rows(name, rows.names), 0];
    }
    first ??= values[0];
    for (const { value, line } of values) rows.add(value, line);
    held += bytes;
    count += values.length;
  }
  yield (count === 1 && first && !first.inArray && wholeTable(first.value, name)) || rows.table();
}

/** Objects, stored by column. A name that a row lacks is a missing value. */
class Rows {
  readonly #name: string;
  readonly #columns: Map<string, unknown[]>;
  readonly #lines: number[] = [];

  constructor(name: string, names: Iterable<string>) {
    this.#name = name;
    this.#columns = new Map([...names].map((column) => [column, []]));
  }

  get count(): number {
    return this.#lines.length;
  }

  get names(): Iterable<string> {
    return this.#columns.keys();
  }

  add(row: Fields, line: number): void {
    for (const key in row) {
      let cells = this.#columns.get(key);
      if (!cells) {
        cells = [];
        checkColumnCount(this.#columns.set(key, cells).size);
      }
      cells[this.count] = row[key];
    }
    this.#lines.push(line);
  }

  table(): Table {
    const lines = this.#lines;
    // A line says little where it holds other rows too.
    const shared = (row: number): boolean =>
      lines[row] === lines[row - 1] || lines[row] === lines[row + 1];
    const place = (row: number): string =>
      `${this.#name}, line ${lines[row]}${shared(row) ? `, object ${row - lines.indexOf(lines[row]) + 1}` : ""}`;
    const columns = [...this.#columns].map(([column, cells]) =>
      columnTypes.plain(column, (row) => cells[row], place),
    );
    return new Table(columns, lines.length, place, this.#name);
  }
}

/** The ways in which one object holds a table, pandas' among them. Undefined if it is just a row. */
function wholeTable(object: Fields, name: string): Table | undefined {
  const place = (row: number): string => `${name}, row index ${row}`;
  const fromRows = (list: readonly Fields[]): Table => {
    const rows = new Rows(name, []);
    for (const row of list) rows.add(row, 1);
    return new Table(rows.table().columns, list.length, place, name);
  };
  const { columns, data, schema } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const ragged = data.findIndex((row) => row.length !== columns.length);
    if (ragged >= 0)
      throw new GbtError(
        "INVALID_FILE",
        `At ${place(ragged)}, there are ${counted(data[ragged].length, "value")}, but ${counted(columns.length, "column")}.`,
      );
    const own = columns.map((column, field) =>
      columnTypes.plain(String(column), (row) => data[row][field], place),
    );
    return new Table(own, data.length, place, name);
  }

  const entries = Object.entries(object);
  const lists = entries.filter(
    ([, value]) => Array.isArray(value) && value.length > 0 && value.every(isFields),
  );
  if (lists.length > 1)
    throw new GbtError(
      "INVALID_FILE",
      `${name} holds several lists of rows, such as ${show(lists[0][0])} and ${show(lists[1][0])}. Save one of them alone.`,
    );
  if (lists.length === 1) {
    const table = fromRows(lists[0][1] as Fields[]);
    const index = isFields(schema) && String(schema.primaryKey) === "index";
    // A table schema, as pandas writes one, lists the values of each column of categories.
    const categories = [Object(schema).fields]
      .flat()
      .flatMap((field) => (field?.constraints?.enum ? [field.name] : []));
    return new Table(
      table.columns
        .filter((column) => !index || column.name !== "index")
        .map((column) => Object.assign(column, { categorical: categories.includes(column.name) })),
      table.rows,
      place,
      name,
    );
  }
  if (entries.length === 0) return fromRows([]);
  if (entries.every(([, value]) => Array.isArray(value))) return fromColumns(object, place, name);
  if (!entries.every(([, value]) => isFields(value))) return undefined;

  // Rows are numbered by whichever level has whole numbers as names. JavaScript lists those in ascending order.
  const inner = entries.map(([, value]) => value as Fields);
  const numbered = (keys: readonly string[]): boolean => keys.every((key) => /^\d+$/.test(key));
  const keys = [...new Set(inner.flatMap(Object.keys))];
  const byColumn = numbered(keys);
  const labels = byColumn ? keys : Object.keys(object);
  if (byColumn === numbered(Object.keys(object)) || labels.some((label, row) => +label !== row))
    throw new GbtError(
      "INVALID_FILE",
      `${name} is an object of objects, whose rows are not numbered 0, 1, 2, … Save it as an array of rows (in pandas, orient="records").`,
    );
  if (!byColumn) return fromRows(inner);
  return fromColumns(
    Object.fromEntries(
      entries.map(([column], field) => [column, keys.map((key) => inner[field][key])]),
    ),
    place,
    name,
  );
}
