// What a column means depends only on which different cells it has, in order of first appearance, and
// on how often each occurs. A digest keeps that much of a column that passes by in batches, and then
// stands in for it: the rules that decide on a column in memory decide on its digest.

import { LIMITS, type Notation } from "@gbt/core";
import type { Cell } from "@gbt/model";
import { isPadded } from "../inference/digit-codes.js";
import { possibleReadings } from "../inference/notations.js";
import { readFloats } from "../inference/plain-numbers.js";
import { DATE_LIKE } from "../inference/quantities.js";
import { holdsMark } from "../inference/views.js";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";

/** Cells that read as quantities are unlikely to be categories, so at first only this many are told apart. */
const FEW_QUANTITIES = 256;

/** One cell, or the first of several that every notation treats alike. It can travel as JSON. */
interface Entry {
  readonly key: string;
  readonly text: string | null;
  /** As text; absent if the cell is not a number. */
  readonly number?: string;
  /** The cell's `typeof`, where cells have types; a Date as its milliseconds. */
  readonly type?: string | number;
  readonly place: string;
  count: number;
}

export interface DigestData {
  readonly entries: Entry[];
  /** Rows that are empty or have zero weight. */
  blanks: number;
  /** Plain numbers that were counted, but not looked at. */
  skipped: number;
  /** Whether some quantities were not told apart. */
  lumped: boolean;
  typed: boolean;
  notation?: Notation;
  categorical?: boolean;
}

const emptyDigest = (): DigestData => ({
  entries: [],
  blanks: 0,
  skipped: 0,
  lumped: false,
  typed: false,
});

export class Digest {
  readonly data = emptyDigest();
  readonly #thorough: boolean;
  readonly #entries = new Map<string, Entry>();
  readonly #kinds = new Set<string>();
  #quantities = 0;
  #onlyNumbers = true;

  /** A thorough one tells all cells apart, up to the limit for categories. That takes time and memory. */
  constructor(thorough: boolean) {
    this.#thorough = thorough;
  }

  /** `floats` has room for the rows. */
  add(column: Column, context: RowContext, floats: Float32Array): void {
    const { rows, weights } = context;
    const { data } = this;
    data.typed ||= column.cell !== undefined;
    data.notation ??= column.notation;
    data.categorical ||= column.categorical;
    const plain =
      !this.#thorough && this.#onlyNumbers && !column.categorical && readFloats(column, 0, floats);
    let skipped = 0;
    for (let row = 0; row < rows; row++) {
      if (!isKept(weights, row)) data.blanks++;
      // Booleans are not skipped, since as labels they are classes.
      else if (plain && !Number.isNaN(floats[row]) && typeof column.cell?.(row) !== "boolean")
        skipped++;
      else this.#addCell(column, row, context);
    }
    data.skipped += skipped;
  }

  #addCell(column: Column, row: number, { place }: RowContext): void {
    const text = column.text(row);
    if (text === null) return void this.data.blanks++;
    const cell = column.cell?.(row);
    let key = cell === undefined || typeof cell === "string" ? text : `\0${typeof cell} ${text}`;
    let entry = this.#entries.get(key);
    if (!entry) {
      const number = column.number(row);
      const kind = kindOf(text, number, cell);
      const few = kind !== "word" && !this.#thorough;
      // Twice the limit, as a typed column may hold both the number 1 and the text "1".
      if (
        few
          ? this.#quantities >= FEW_QUANTITIES
          : this.#entries.size > LIMITS.levels * (this.data.typed ? 2 : 1)
      ) {
        this.data.lumped ||= few;
        key = `\0${kind}`;
        entry = this.#entries.get(key);
      } else if (few) this.#quantities++;
      this.#onlyNumbers &&= number !== undefined;
      if (!entry) {
        // A message can only be about the first cell of its kind.
        const where = this.#kinds.has(kind) ? "" : place(row);
        this.#kinds.add(kind);
        const type = cell === undefined ? undefined : cell instanceof Date ? +cell : typeof cell;
        entry = { key, text, number: number?.toString(), type, place: where, count: 0 };
        this.#entries.set(key, entry);
        this.data.entries.push(entry);
      }
    }
    entry.count++;
  }
}

/** The same for cells that the same notations can read, and on which the same notations agree. */
function kindOf(written: string, number: number | undefined, cell: Cell | undefined): string {
  const text = written.trim();
  const { values, unit } = possibleReadings(text);
  if (number === undefined && values.every((value) => value === undefined)) return "word";
  const size = Math.abs(Math.fround(number ?? 0));
  return [
    typeof cell,
    number === undefined ? "text" : size > 0 && size < Infinity ? "number" : size,
    unit,
    values[0] === 0,
    isPadded(written),
    DATE_LIKE.test(text),
    values.map((value) => (value === undefined ? "" : values.indexOf(value))),
  ].join(" ");
}

/** Digests of consecutive runs of rows, as one. */
export function mergeDigests(parts: readonly (DigestData | undefined)[]): DigestData {
  const merged = emptyDigest();
  const entries = new Map<string, Entry>();
  for (const part of parts) {
    if (!part) continue;
    merged.blanks += part.blanks;
    merged.skipped += part.skipped;
    merged.lumped ||= part.lumped;
    merged.typed ||= part.typed;
    merged.notation ??= part.notation;
    merged.categorical ||= part.categorical;
    for (const entry of part.entries) {
      const known = entries.get(entry.key);
      if (known) known.count += entry.count;
      else entries.set(entry.key, { ...entry });
    }
  }
  return { ...merged, entries: [...entries.values()] };
}

/** Whether any cell is text other than a mark for a missing number. */
export function hasWords(digest: DigestData): boolean {
  const { column } = digestColumn("", digest);
  return digest.entries.some(({ number }, row) => number === undefined && !holdsMark(column, row));
}

/** Whether leading zeros mark codes depends on all the other cells. */
export function hasPadding({ entries }: DigestData): boolean {
  return entries.some(({ text }) => isPadded(text as string));
}

/** A short column that stands for the long one. Where numbers were skipped, it can only if it has no words. */
export function digestColumn(
  name: string,
  digest: DigestData,
): { column: Column; context: RowContext } {
  const { blanks, skipped, typed, notation, categorical } = digest;
  const all: Omit<Entry, "key">[] = [...digest.entries];
  if (skipped > 0) all.push({ text: "0", number: "0", type: "number", place: "", count: skipped });
  all.push({ text: null, number: "NaN", place: "", count: blanks });
  const number = (row: number): number | undefined =>
    all[row].number === undefined ? undefined : Number(all[row].number);
  function cell(row: number): Cell {
    const { type, text } = all[row];
    if (typeof type === "number") return new Date(type);
    if (type === "boolean") return number(row) === 1;
    if (type === "bigint") return BigInt(text as string);
    return type === "number" ? (number(row) as number) : text;
  }
  return {
    column: {
      name,
      notation,
      categorical,
      number,
      // It is short, so it need not pass for plain numbers.
      floats: () => false,
      text: (row) => all[row].text,
      ...(typed && { cell }),
    },
    context: {
      rows: all.length,
      weights: Float32Array.from(all, ({ text }) => (text === null ? 0 : 1)),
      counts: all.map(({ count }) => count),
      place: (row) => all[row].place,
    },
  };
}
