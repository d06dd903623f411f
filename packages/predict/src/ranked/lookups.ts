// Gathers categorical splits into lookups, as layout.ts describes.
import type { CategorySet } from "@gbt/core";
import type { Tree } from "@gbt/model";
import * as layout from "./layout.js";

/** The codes after the listed ones: for missing values and for unlisted ones. */
export const EXTRA_CODES = 2;
/** A column is negative where its split goes left. */
const LIMIT = layout.RANK_BIAS - 1;
const TOP_BIT = 0x8000;

export interface Lookup {
  /** Offsets among the columns: of its feature's codes, and of the first that it fills. */
  readonly codes: number;
  readonly columns: number;
  readonly listed: number;
  readonly splits: { readonly set: CategorySet; readonly missingLeft: number }[];
}

export class Lookups {
  readonly list: Lookup[] = [];
  /** Where the columns end. */
  columnsEnd: number;
  readonly #listed: readonly number[];
  /** By feature, the lookup that has room for more splits. */
  readonly #open = new Map<number, Lookup>();
  readonly #free: number[] = [];

  constructor(listed: readonly number[], firstColumn: number) {
    this.#listed = listed;
    this.columnsEnd = firstColumn;
  }

  /** Takes in the next tree's categorical splits, and replaces their tests, which are the offsets of their codes. */
  add({ categories = [], feature, missingLeft }: Tree, tests: number[]): void {
    const full: number[] = [];
    for (const set of categories) {
      const { node } = set;
      const { columns, splits } =
        this.#open.get(feature[node]) ?? this.#begin(feature[node], tests[node]);
      tests[node] = columns + splits.length * layout.BLOCK_ROWS + LIMIT;
      if (splits.push({ set, missingLeft: missingLeft[node] }) < layout.LOOKUP_SPLITS) continue;
      this.#open.delete(feature[node]);
      full.push(columns);
    }
    for (const columns of full) this.#free.push(columns);
  }

  #begin(feature: number, codes: number): Lookup {
    const columns = this.#free.pop() ?? this.columnsEnd;
    this.columnsEnd = Math.max(this.columnsEnd, columns + layout.LOOKUP_SPLITS * layout.BLOCK_ROWS);
    const lookup = { codes, columns, listed: this.#listed[feature], splits: [] };
    this.list.push(lookup);
    this.#open.set(feature, lookup);
    return lookup;
  }
}

export function writeTable({ listed, splits }: Lookup, table: Uint16Array): void {
  let unlisted = 0;
  let missing = 0;
  splits.forEach(({ set, missingLeft }, place) => {
    if (set.side === "right") unlisted |= TOP_BIT >> place;
    if (missingLeft) missing |= TOP_BIT >> place;
  });
  table.fill(unlisted);
  splits.forEach(({ set }, place) => {
    flip(set.codes, TOP_BIT >> place, table);
  });
  table[listed] = missing;
}

function flip(codes: readonly number[], bit: number, table: Uint16Array): void {
  for (let i = 0; i < codes.length; i++) table[codes[i]] ^= bit;
}
