// Row objects that list only some of the features, for a model that was trained on LibSVM.
import type { Absent, Schema } from "@gbt/core";
import { isSparseRow, sparseCell } from "@gbt/model/internal";
import { MemoryColumn } from "../tables/memory-column.js";
import { type TableLike, toTable } from "../tables/memory-table.js";
import { Table } from "../tables/table.js";

/** A table with a column for every feature, and the rows' other columns. Undefined for any other data. */
export function tableOfSparseRows(
  source: TableLike,
  { features, indexBase }: Schema,
  absent: Absent,
): Table | undefined {
  if (indexBase === undefined || !Array.isArray(source) || !source.every(isSparseRow))
    return undefined;
  const { allColumns, rows, place } = toTable(source);
  const names = new Set(features.map(({ name }) => name));
  const spelled = Array.from(
    names,
    (name) => new MemoryColumn(name, (row) => sparseCell(source[row], name, absent)),
  );
  return new Table([...spelled, ...allColumns.filter(({ name }) => !names.has(name))], rows, place);
}
