import { GbtError, showOption } from "@gbt/core";
import type { TableOptions } from "../inference/options.js";
import { MemoryColumn } from "../tables/memory-column.js";
import { SparseTable } from "../tables/sparse-table.js";
import { Table } from "../tables/table.js";
import { checkLength } from "./array-options.js";

/** The table and its target, with labels that were given apart as one more column. */
export function withGivenLabels(
  table: Table,
  { labels, target }: Pick<TableOptions, "labels" | "target">,
): [table: Table, target: TableOptions["target"]] {
  if (labels === undefined || table instanceof SparseTable) return [table, target];
  if (target !== undefined)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Give ${showOption("target")} or ${showOption("labels")}, not both.`,
    );
  const { allColumns, rows, place, source, style } = table;
  checkLength("labels", labels, rows, "one per row");
  let name = "labels";
  while (table.has(name)) name += "_";
  return [
    new Table([...allColumns, MemoryColumn.of(name, labels, place)], rows, place, source, style),
    name,
  ];
}
