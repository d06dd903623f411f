// What a column holds, in the terms that decide what it is.
import { show, showColumn } from "@gbt/core";
import { atRow, countOf, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";

/** A column with at least this share of numbers among its present cells is meant to be numeric. */
export const NUMERIC_SHARE = 0.95;
/** With more different cells than this, going through the rows is no slower than through those. */
const MOST_DISTINCT = 1 << 14;

export interface CellCounts {
  readonly numbers: number;
  readonly words: number;
  /** The row of the first word, or −1. */
  readonly firstWord: number;
}

export function countCells(column: Column, context: RowContext): CellCounts {
  let [numbers, words, firstWord] = [0, 0, -1];
  for (let row = 0; row < context.rows; row++) {
    const count = countOf(context, row);
    const value = count > 0 ? column.number(row) : NaN;
    if (value === undefined) {
      if (words === 0) firstWord = row;
      words += count;
    } else if (!Number.isNaN(value)) numbers += count;
  }
  return { numbers, words, firstWord };
}

/** Tells a column of text from a column of numbers with a few stray words in it. */
export function isMostlyNumbers({ numbers, words }: Omit<CellCounts, "firstWord">): boolean {
  return numbers >= NUMERIC_SHARE * (numbers + words);
}

/** How often each text occurs in the rows that pass a test. Stops at one more than `most` texts. */
export function countTexts(
  column: Column,
  context: RowContext,
  most: number,
  test: (row: number) => boolean = () => true,
): Map<string, number> {
  const texts = new Map<string, number>();
  for (let row = 0; row < context.rows && texts.size <= most; row++) {
    const count = countOf(context, row);
    const text = count > 0 && test(row) ? column.text(row) : null;
    if (text !== null) texts.set(text, count + (texts.get(text) ?? 0));
  }
  return texts;
}

/** A column's different cells with their counts, on which every rule decides as on the whole, but sooner. */
export function distinctCells(column: Column, context: RowContext): [Column, RowContext] {
  if (context.counts) return [column, context];
  const indices = new Map<unknown, number>();
  const [firsts, counts] = [[] as number[], [] as number[]];
  for (let row = 0; row < context.rows; row++) {
    if (countOf(context, row) === 0) continue;
    const cell = column.cell ? column.cell(row) : column.text(row);
    const index = indices.get(cell);
    if (index !== undefined) counts[index]++;
    else if (firsts.length === MOST_DISTINCT) return [column, context];
    else {
      indices.set(cell, firsts.push(row) - 1);
      counts.push(1);
    }
  }
  const short: Column = {
    name: column.name,
    notation: column.notation,
    categorical: column.categorical,
    number: (row) => column.number(firsts[row]),
    text: (row) => column.text(firsts[row]),
    ...(column.cell && { cell: (row) => column.cell?.(firsts[row]) }),
  };
  return [short, { rows: firsts.length, counts, place: (row) => context.place(firsts[row]) }];
}

/** Opens a message about one cell: `At data.csv, line 5, column "a" is "b"`. */
export function atCell(column: Column, { place }: Pick<RowContext, "place">, row: number): string {
  return `${atRow(place, row)}, column ${showColumn(column.name)} is ${show(column.text(row))}`;
}
