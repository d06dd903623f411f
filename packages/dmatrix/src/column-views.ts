import { isDeclaredMissing, valueSpelled } from "@gbt/model/internal";
import { type Column, cellOf } from "./table.js";

/** A feature's column, with the declared words and numbers read as missing. */
export function withMissing(column: Column, words: readonly string[] | undefined): Column {
  if (!words?.length) return column;
  const declared = (row: number): boolean => {
    const number = column.number(row);
    return isDeclaredMissing(
      words,
      number === undefined || Number.isNaN(number) ? (column.text(row) ?? undefined) : number,
    );
  };
  return {
    name: column.name,
    number: (row) => (declared(row) ? NaN : column.number(row)),
    text: (row) => (declared(row) ? null : column.text(row)),
    cell: (row) => (declared(row) ? null : cellOf(column, row)),
  };
}

/** A column of labels, weights or base margins. There a number is always a value, as in XGBoost. */
export function withMissingWords(column: Column, words: readonly string[] | undefined): Column {
  return withMissing(
    column,
    words?.filter((word) => typeof valueSpelled(word) !== "number"),
  );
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

/** A numeric column with its usable numbers replaced. */
export function withRecoding(column: Column, recode: (value: number) => number): Column {
  return {
    name: column.name,
    number(row) {
      const value = column.number(row);
      return Number.isFinite(Math.fround(value ?? NaN)) ? recode(value as number) : value;
    },
    text: (row) => column.text(row),
  };
}
