// Columns seen another way: with some cells missing, or with numbers taken as text.
import { isDeclaredMissing, MISSING_MARK, MISSING_WORD, valueSpelled } from "@gbt/model/internal";
import { type Column, cellOf } from "../tables/table.js";

/** The column, less the cells that pass a test. */
function without(column: Column, isMissing: (row: number) => boolean): Column {
  return {
    name: column.name,
    notation: column.notation,
    categorical: column.categorical,
    number: (row) => (isMissing(row) ? NaN : column.number(row)),
    text: (row) => (isMissing(row) ? null : column.text(row)),
    ...(column.cell && { cell: (row) => (isMissing(row) ? null : cellOf(column, row)) }),
    list: column.list?.bind(column),
    fewDigits: column.fewDigits?.bind(column),
  };
}

/** A feature's column, with the declared words and numbers read as missing. */
export function withMissing(column: Column, words: readonly string[] | undefined): Column {
  if (!words?.length) return column;
  const view = without(column, (row) => {
    const number = column.number(row);
    return isDeclaredMissing(
      words,
      number === undefined || Number.isNaN(number) ? (column.text(row) ?? undefined) : number,
    );
  });
  const stored = column.stored && withMissing(column.stored, words);
  if (!column.floats) return { ...view, stored };
  const codes = Float32Array.from(words.filter((word) => word.trim() !== "").map(Number));
  const floats = (first: number, out: Float32Array): boolean => {
    if (!column.floats?.(first, out)) return false;
    for (const code of codes)
      for (let i = 0; i < out.length; i++) if (out[i] === code) out[i] = NaN;
    return true;
  };
  return { ...view, stored, floats };
}

/** The numbers among the words that were declared to be missing. */
export function codesIn(words: readonly string[] = []): number[] {
  return words.map(valueSpelled).filter((value) => typeof value === "number");
}

/** A column of labels, weights or base margins, in which a declared number may yet be a value. */
export function withMissingWords(column: Column, words: readonly string[] | undefined): Column {
  return withMissing(
    column,
    words?.filter((word) => typeof valueSpelled(word) !== "number"),
  );
}

/** Such a column, with these numbers missing. */
export function withMissingCodes(column: Column, codes: readonly number[] = []): Column {
  if (codes.length === 0) return column;
  const valueAt = (row: number): unknown =>
    column.number(row) ?? valueSpelled(column.text(row) as string);
  return without(column, (row) => codes.includes(valueAt(row) as number));
}

/** Whether a cell is "?", "-", "None" or their like. */
export function holdsMark(column: Column, row: number): boolean {
  return column.number(row) === undefined && MISSING_MARK.test((column.text(row) as string).trim());
}

/** Whether text stands for a missing number. A file's own reader has already applied its list of words. */
export function isMissingMark(column: Column, text: string): boolean {
  return MISSING_MARK.test(text) || (!!column.cell && (text === "" || MISSING_WORD.test(text)));
}

/** A column of quantities, in which "?", "-", "None" and their like are missing. */
export function withMarksMissing(column: Column): Column {
  return withTextMissing(column, (text) => isMissingMark(column, text));
}

/** A column of classes, among which "None" and "-" may be, but "?" and a program's errors may not. */
export function withUnknownsMissing(column: Column): Column {
  return withTextMissing(column, (text) => MISSING_MARK.test(text) && /^[?#<\\]/.test(text));
}

function withTextMissing(column: Column, isMissing: (text: string) => boolean): Column {
  return {
    ...without(column, () => false),
    number(row) {
      const value = column.number(row);
      if (value !== undefined) return value;
      return isMissing((column.text(row) as string).trim()) ? NaN : undefined;
    },
  };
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
