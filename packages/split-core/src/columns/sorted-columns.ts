import { type Executor, ranges, type TrainingRows } from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import { COST } from "./costs.js";
import * as layout from "./layout.js";
import { transpose } from "./transpose.js";

export const ITEM_BYTES = 4 * layout.ITEM_WORDS;
/** A shard of several features holds about this many items at most, so that it stays in cache. */
const SHARD_ITEMS = 1 << 16;
const MIN_SHARD_ITEMS = 1 << 10;
const SHARDS_PER_THREAD = 4;
/** Each shard being sorted needs its own room, so only this many are sorted at once. */
const MAX_SORTS = 16;

/** Features `first` to `end`, whose sorted items lie between two addresses. */
export interface Shard {
  readonly first: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
}

/** The training rows as sorted items in the arena, laid out as layout.ts describes. */
export class SortedColumns {
  readonly rows: number;
  /** Each categorical feature's number of categories, and 0 for the others. */
  readonly levels: readonly number[];
  readonly table: Uint32Array;
  /** All shards' items, end to end. */
  readonly items: Uint32Array;
  /** Shard 0, the rows, has no features. */
  readonly shards: readonly Shard[];
  readonly #columns: Uint32Array;
  readonly #values: Float32Array;
  readonly #cuts = new Map<number, Uint32Array>();

  static async of(data: TrainingRows, executor: Executor): Promise<SortedColumns> {
    const counts = new Uint32Array(data.features.length);
    await transpose(data, { next: counts }, executor);
    const columns = new SortedColumns(data, counts, executor);
    await columns.#fill(data, executor);
    await columns.#sort(data, executor);
    return columns;
  }

  private constructor({ rows, features }: TrainingRows, counts: Uint32Array, executor: Executor) {
    const { arena, threads } = executor;
    const stored = counts.reduce((sum, count) => sum + count, 0);
    this.rows = rows;
    this.levels = features.map(({ levels }) => levels ?? 0);
    this.items = arena.allocate(Uint32Array, (rows + stored) * layout.ITEM_WORDS);
    this.#values = arena.allocate(Float32Array, stored + layout.SPARE_KEYS * counts.length);
    this.#columns = arena.allocate(Uint32Array, (counts.length + 1) * layout.COLUMN_WORDS);
    this.table = arena.allocate(Uint32Array, layout.TABLE_WORDS);
    this.table[layout.TABLE_COLUMNS] = this.#columns.byteOffset;
    this.table[layout.TABLE_FEATURES] = counts.length;
    this.table[layout.TABLE_VALUES] = this.#values.byteOffset;

    for (let feature = 0, before = 0; feature <= counts.length; before += counts[feature++]) {
      const at = feature * layout.COLUMN_WORDS;
      this.#columns[at + layout.COLUMN_FIRST_KEY] = before + layout.SPARE_KEYS * feature;
      this.#columns[at + layout.COLUMN_ITEMS] =
        this.items.byteOffset + (rows + before) * ITEM_BYTES;
      this.#columns[at + layout.COLUMN_LEVELS] = this.levels[feature] ?? 0;
    }
    const even = Math.max(MIN_SHARD_ITEMS, stored / (SHARDS_PER_THREAD * threads));
    this.shards = this.#cutShards(Math.min(SHARD_ITEMS, even) * ITEM_BYTES);
  }

  /** A feature's different values, ascending. */
  valuesOf(feature: number): Float32Array {
    const first = this.#field(feature, layout.COLUMN_FIRST_KEY);
    return this.#values.subarray(first, first + this.#field(feature, layout.COLUMN_DISTINCT));
  }

  hasMissing(feature: number): boolean {
    return this.#field(feature, layout.COLUMN_HAS_MISSING) === 1;
  }

  itemCount(feature: number): number {
    return (this.#itemsAt(feature + 1) - this.#itemsAt(feature)) / ITEM_BYTES;
  }

  /** The numeric features that have more than `most` different values. */
  featuresWithMoreValues(most: number): number[] {
    return [...this.levels.keys()].filter(
      (feature) =>
        this.levels[feature] === 0 && this.#field(feature, layout.COLUMN_DISTINCT) > most,
    );
  }

  /** Allows splits only at some cuts. `record` is in the arena: their count, then the cuts. */
  setCuts(feature: number, record: Uint32Array): void {
    this.#columns[feature * layout.COLUMN_WORDS + layout.COLUMN_CUTS] = record.byteOffset;
    this.#cuts.set(feature, record);
  }

  /** The values at which a split may start its right side, as they stand. */
  cutsOf(feature: number): Float32Array {
    const record = this.#cuts.get(feature);
    if (!record) return this.valuesOf(feature).subarray(1);
    return new Float32Array(record.buffer, record.byteOffset + 4, record[0]);
  }

  #field(feature: number, field: number): number {
    return this.#columns[feature * layout.COLUMN_WORDS + field];
  }

  #itemsAt(feature: number): number {
    return this.#field(feature, layout.COLUMN_ITEMS);
  }

  #cutShards(bytes: number): Shard[] {
    const count = this.levels.length;
    const shards = [{ first: 0, end: 0, from: this.items.byteOffset, to: this.#itemsAt(0) }];
    for (let first = 0, end = 1; end <= count; end++) {
      const from = this.#itemsAt(first);
      if (end < count && this.#itemsAt(end + 1) - from <= bytes) continue;
      shards.push({ first, end, from, to: this.#itemsAt(end) });
      first = end;
    }
    return shards;
  }

  async #fill(data: TrainingRows, executor: Executor): Promise<void> {
    const words = this.items;
    for (let row = 0; row < this.rows; row++) words[row * layout.ITEM_WORDS + 1] = row;
    const next = Uint32Array.from(
      this.levels,
      (_, feature) => (this.#itemsAt(feature) - words.byteOffset) / ITEM_BYTES,
    );
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    await transpose(data, { next, items: { words, floats } }, executor);
  }

  #sort({ sparse }: TrainingRows, executor: Executor): Promise<void> {
    const { arena, threads } = executor;
    const shards = this.shards.slice(1);
    return arena.temporarily(async () => {
      const spares = Array.from(
        { length: Math.min(MAX_SORTS, threads, shards.length) },
        () => arena.allocate(Uint8Array, this.rows * ITEM_BYTES).byteOffset,
      );
      for (const [start, stop] of ranges(shards.length, spares.length)) {
        const tasks = shards.slice(start, stop).map(({ first, end }, i) => ({
          table: this.table.byteOffset,
          firstFeature: first,
          endFeature: end,
          spare: spares[i],
          rows: this.rows,
          absentIsZero: sparse?.absent === "zero",
        }));
        const items = (shards[stop - 1].to - shards[start].from) / ITEM_BYTES;
        await executor.run(kernels.sortColumns, tasks, items * COST.sortItem);
      }
    });
  }
}
