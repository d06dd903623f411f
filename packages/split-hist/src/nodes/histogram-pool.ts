import type { Arena } from "@gbt/core";

export const MIN_HISTOGRAMS = 4;
/** The share of the budget that may hold parents' histograms. The rest is for work in progress. */
const KEPT_SHARE = 0.5;

/**
 * Histograms within a memory budget. A node's is kept for its children, one of which then comes by
 * subtraction; when there is no room, both are built from their rows. Only the speed differs.
 */
export class HistogramPool {
  readonly #arena: Arena;
  readonly #bytes: number;
  readonly #capacity: number;
  readonly #free: BigInt64Array[] = [];
  readonly #kept = new Map<number, BigInt64Array>();
  #inUse = 0;

  constructor(arena: Arena, histogramBytes: number, budgetBytes: number) {
    this.#arena = arena;
    this.#bytes = histogramBytes;
    this.#capacity = Math.max(MIN_HISTOGRAMS, Math.floor(budgetBytes / histogramBytes));
  }

  /** How many more may be taken. */
  get available(): number {
    return this.#capacity - this.#inUse;
  }

  /** A histogram with arbitrary contents. */
  take(): BigInt64Array {
    this.#inUse++;
    return this.#free.pop() ?? this.#arena.allocate(BigInt64Array, this.#bytes / 8);
  }

  release(histogram: BigInt64Array): void {
    this.#inUse--;
    this.#free.push(histogram);
  }

  /** Keeps a node's histogram if there is room, and releases it otherwise. */
  keep(node: number, histogram: BigInt64Array): void {
    if (this.#kept.size + 1 > this.#capacity * KEPT_SHARE) this.release(histogram);
    else this.#kept.set(node, histogram);
  }

  has(node: number): boolean {
    return this.#kept.has(node);
  }

  /** Hands over a kept histogram, which the caller must then keep or release. */
  reclaim(node: number): BigInt64Array | undefined {
    const histogram = this.#kept.get(node);
    this.#kept.delete(node);
    return histogram;
  }

  releaseKept(): void {
    for (const histogram of this.#kept.values()) this.release(histogram);
    this.#kept.clear();
  }
}
