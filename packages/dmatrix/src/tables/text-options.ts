import { GbtError, resolveParameters, showOption } from "@gbt/core";
import { SparseTable } from "./sparse-table.js";
import { Table, type TextOptions, textParameters } from "./table.js";

/** The table, with what the options say of its text. */
export function withTextOptions(table: Table, options: TextOptions): Table {
  const { decimal, dateOrder } = resolveParameters(textParameters, { ...options });
  if (!decimal && !dateOrder) return table;
  const { columns, allColumns, rows, place, source, style } = table;
  if (table instanceof SparseTable || (decimal && columns.some((column) => column.floats))) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(decimal ? "decimal" : "dateOrder")} comes too late for ${source}, which has been read. Give it to readTable.`,
    );
  }
  const declared = {
    decimal: decimal ?? style.declared.decimal,
    dateOrder: dateOrder ?? style.declared.dateOrder,
  };
  return new Table(allColumns, rows, place, source, { ...style, declared });
}
