import { isDeclaredMissing } from "@gbt/model/internal";
import { type Column, Table } from "./table.js";

/** The table with the declared words and numbers read as missing, in every column. */
export function withMissing(table: Table, words: readonly string[] | undefined): Table {
  if (!words?.length) return table;
  const columns = table.columns.map((column): Column => {
    const declared = (row: number): boolean =>
      isDeclaredMissing(words, column.text(row)) || isDeclaredMissing(words, column.number(row));
    return {
      name: column.name,
      number: (row) => (declared(row) ? NaN : column.number(row)),
      text: (row) => (declared(row) ? null : column.text(row)),
      isBoolean: (row) => column.isBoolean?.(row) ?? false,
    };
  });
  return new Table(columns, table.rows, table.place, table.source);
}

/** A column of labels in which some text names a class even if it reads as a number or as "NA". */
export function withTextClasses(column: Column, isClass: (text: string) => boolean): Column {
  return {
    name: column.name,
    number(row) {
      const text = column.text(row);
      return text !== null && isClass(text) ? undefined : column.number(row);
    },
    text: (row) => column.text(row),
  };
}
