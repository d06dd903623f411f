// Makes one table of several parts' rows, without copying their cells.

import { GbtError, remark, showColumn, type WarningHandler } from "@gbt/core";
import { type Column, SparseTable, Table } from "@gbt/dmatrix";
import { checkCellCount } from "@gbt/dmatrix/internal";
import { Blocks } from "../formats/blocks.js";

export function joinTables(all: readonly Table[], source: string, warn: WarningHandler): Table {
  const tables = all.filter(({ rows }) => rows > 0);
  if (tables.length < 2) return tables[0] ?? all[0];
  const parts = new Blocks<Table>();
  for (const table of tables) parts.append(table, table.rows);
  const place = (row: number): string => {
    const position = parts.seek(row);
    return parts.block.place(position);
  };
  const named = (name: string): Column =>
    joinColumns(
      tables.map((table) => (table.has(name) ? table.column(name) : undefined)),
      tables,
      warn,
    );
  const [first] = tables;
  const odd = tables.find((table) => table instanceof SparseTable !== first instanceof SparseTable);
  if (odd)
    throw new GbtError(
      "INVALID_FILE",
      `Only one of ${first.source} and ${odd.source} is a LibSVM file. Give all parts one format.`,
    );
  const names = [...new Set(tables.flatMap((table) => table.allColumns.map(({ name }) => name)))];
  const columns = names.map(named);
  if (!(first instanceof SparseTable))
    return new Table(columns, parts.rows, place, source, first.style);

  const [label, weight, group] = ["label", "weight", "qid"].map((role) =>
    columns.find(({ name }) => name === role),
  );
  const entries = joinEntries(tables as SparseTable[], parts.rows);
  const comments = columns.filter(({ hidden }) => hidden);
  const contents = { ...first.contents, entries, label: label as Column, weight, group, comments };
  return new SparseTable(contents, place, source, first.style);
}

/** One column of each table. A part that has no header may lack it. */
function joinColumns(
  found: readonly (Column | undefined)[],
  tables: readonly Table[],
  warn: WarningHandler,
): Column {
  const holder = found.findIndex(Boolean);
  const { name, notation, hidden, type } = found[holder] as Column;
  const present = found.filter((column) => column !== undefined);
  const typed = present.some(({ cell }) => cell);
  const parts = new Blocks<Column>();
  for (const [index, column] of found.entries()) {
    const [here, there] = [tables[index].source, tables[holder].source];
    const lack = `${here} has no column ${showColumn(name)}, which ${there} has`;
    if (!column && !typed && !notation)
      throw new GbtError("MISSING_COLUMN", `${lack}. Give all files the same columns.`);
    if (!column && !hidden)
      remark(warn, "COLUMN_MATCHING", `${lack}, so its values there are missing.`);
    if (column && column.notation?.kind !== notation?.kind)
      throw new GbtError(
        "INVALID_FILE",
        `Column ${showColumn(name)} has one type in ${there} and another in ${here}. Give it the same in all files.`,
      );
    parts.append(column ?? { name, number: () => NaN, text: () => null }, tables[index].rows);
  }
  const reading =
    <Value>(read: (column: Column, row: number) => Value) =>
    (row: number): Value => {
      const position = parts.seek(row);
      return read(parts.block, position);
    };
  const all = (has: (column: Column) => unknown): boolean =>
    found.every((column) => column && has(column));
  return {
    name,
    notation,
    hidden,
    type: present.every((one) => JSON.stringify(one.type) === JSON.stringify(type))
      ? type
      : undefined,
    categorical: present.some(({ categorical }) => categorical),
    stored: all(({ stored }) => stored)
      ? joinColumns(
          present.map(({ stored }) => stored),
          tables,
          warn,
        )
      : undefined,
    number: reading((column, row) => column.number(row)),
    text: reading((column, row) => column.text(row)),
    written: reading((column, row) => (column.written ? column.written(row) : column.text(row))),
    ...(typed && {
      cell: reading((column, row) => (column.cell ? column.cell(row) : column.text(row))),
    }),
    ...(present.every(({ list }) => list) && {
      list: reading((column, row) => (column.list ? column.list(row) : null)),
    }),
    ...(all(({ fewDigits }) => fewDigits) && {
      fewDigits: () => present.every((column) => column.fewDigits?.()),
    }),
    ...(all(({ floats }) => floats) && {
      floats(first: number, out: Float32Array): boolean {
        for (let done = 0; done < out.length; ) {
          const position = parts.seek(first + done);
          const run = out.subarray(done, done + parts.blockRows - position);
          if (!parts.block.floats?.(position, run)) return false;
          done += run.length;
        }
        return true;
      },
    }),
  };
}

function joinEntries(
  tables: readonly SparseTable[],
  rows: number,
): SparseTable["contents"]["entries"] {
  const count = tables.reduce((sum, { contents }) => sum + contents.entries.indices.length, 0);
  checkCellCount(count, 1);
  const entries = {
    offsets: new Uint32Array(rows + 1),
    indices: new Uint32Array(count),
    values: new Float32Array(count),
  };
  let [row, entry] = [0, 0];
  for (const table of tables) {
    const { offsets, indices, values } = table.contents.entries;
    entries.offsets.set(
      offsets.map((offset) => offset + entry),
      row,
    );
    entries.indices.set(indices, entry);
    entries.values.set(values, entry);
    [row, entry] = [row + table.rows, entry + indices.length];
  }
  return entries;
}
