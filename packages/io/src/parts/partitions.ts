import { remark, showColumns, type WarningHandler } from "@gbt/core";
import { type Column, SparseTable, Table } from "@gbt/dmatrix";
import { numberOf } from "../formats/csv/cells.js";
import type { Partition } from "./list.js";

/** A part's rows, with a column for each partition that the file does not hold itself. */
export function withPartitions(
  table: Table,
  partitions: readonly Partition[],
  warn: WarningHandler,
): Table {
  const added = partitions.filter(({ name }) => !table.has(name));
  if (added.length === 0) return table;
  if (!(table instanceof SparseTable)) {
    const columns = [...table.allColumns, ...added.map(constantColumn)];
    return new Table(columns, table.rows, table.place, table.source, table.style);
  }
  const lost = added.filter(({ hidden }) => !hidden).map(({ name }) => name);
  if (lost.length > 0)
    remark(
      warn,
      "COLUMN_LEFT_OUT",
      `LibSVM files have no named columns, so they are read without ${showColumns(lost)}.`,
    );
  return table;
}

/** Its cells are text, as a CSV file's are. */
function constantColumn({ name, value, hidden }: Partition): Column {
  const bytes = new TextEncoder().encode(value ?? "");
  const number = numberOf(bytes, 0, bytes.length);
  return { name, hidden, number: () => number, text: () => value };
}
