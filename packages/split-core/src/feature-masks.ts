// The features that nodes may use, as the kernels read them.
import { type Executor, type NodeQuery, ranges } from "@gbt/core";
import { type FeatureSample, sampleOf } from "@gbt/core/internal";
import { ArenaBuffer } from "./arena-buffer.js";
import * as kernels from "./generated/kernels.js";

/** Masks start on cache lines of their own. */
const MASK_MULTIPLE = 64;
/** Rough nanoseconds for each feature. */
const DRAW_COST = 1;

/** A byte per feature: 0 if a node may not use it. */
export class FeatureMasks {
  readonly #executor: Executor;
  readonly #room: ArenaBuffer;
  readonly #draws: ArenaBuffer;
  readonly #columns: number;
  readonly #stride: number;

  constructor(executor: Executor, columns: number) {
    this.#executor = executor;
    this.#room = new ArenaBuffer(executor.arena);
    this.#draws = new ArenaBuffer(executor.arena);
    this.#columns = columns;
    this.#stride = MASK_MULTIPLE * Math.ceil(columns / MASK_MULTIPLE);
  }

  /** The address of each list's mask, or 0 for a list of `all` features. Overwrites earlier ones. */
  write(lists: readonly (readonly number[])[], all: number): number[] {
    return this.#write(lists, all, 0).addresses;
  }

  /** The same for some nodes' features, without listing those that are a sample. */
  async draw(queries: readonly NodeQuery[]): Promise<number[]> {
    const stride = this.#stride;
    const samples = queries.map(sampleOf);
    const sampled = [...samples.keys()].filter((index) => samples[index]);
    const lists = queries.map((query, index) => samples[index]?.from ?? query.features);
    const { addresses, spare } = this.#write(lists, this.#columns, sampled.length);
    const atOnce = Math.min(sampled.length, this.#executor.threads);
    const draws = this.#draws.take(Uint32Array, atOnce * stride).byteOffset;
    for (const [first, end] of ranges(sampled.length, atOnce)) {
      const tasks = sampled.slice(first, end).map((query, place) => {
        const { count, key, index } = samples[query] as FeatureSample;
        const [from, to] = [addresses[query], spare + (first + place) * stride];
        addresses[query] = to;
        const own = draws + 4 * place * stride;
        return { from, to, features: this.#columns, count, key, index, draws: own };
      });
      await this.#executor.run(kernels.sampleMask, tasks, tasks.length * stride * DRAW_COST);
    }
    return addresses;
  }

  /** `spare` is the address of room for so many `more` masks. */
  #write(
    lists: readonly (readonly number[])[],
    all: number,
    more: number,
  ): { addresses: number[]; spare: number } {
    const stride = this.#stride;
    const needed = new Set(lists.filter((list) => list.length < all));
    const masks = this.#room.take(Uint8Array, (needed.size + more) * stride);
    masks.fill(0, 0, needed.size * stride);
    const placed = new Map<readonly number[], number>();
    for (const list of needed) {
      const first = placed.size * stride;
      for (const feature of list) masks[first + feature] = 1;
      placed.set(list, masks.byteOffset + first);
    }
    const addresses = lists.map((list) => placed.get(list) ?? 0);
    return { addresses, spare: masks.byteOffset + needed.size * stride };
  }
}
