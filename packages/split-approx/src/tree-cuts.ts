import { type Executor, exponentOf, powerOfTwo, shares, type TreeGradients } from "@gbt/core";
import type { MovableCuts } from "@gbt/split-hist/internal";
import * as kernels from "./generated/kernels.js";
import * as layout from "./layout.js";

/** Rough nanoseconds per item. */
const CUT_COST = 4;
/** A row's weight is one word, and the sum of all must be exact as a float64. */
const WEIGHT_BITS = 31;
const SUM_BITS = 53;
const TASKS_PER_THREAD = 8;

/** Keeps the cuts of features with too many values at quantiles of the current hessians. */
export class TreeCuts {
  readonly #cuts: MovableCuts;
  readonly #executor: Executor;
  readonly #rows: Uint32Array;
  readonly #jobs: Uint32Array;
  /** The address of each such feature's cuts. */
  readonly #records = new Map<number, number>();
  /** The features whose cuts suit the weights in `#rows`. Under squared error they stay so. */
  readonly #current = new Set<number>();

  constructor(cuts: MovableCuts, maxBin: number, executor: Executor) {
    const { arena } = executor;
    const { columns, pages } = cuts;
    this.#cuts = cuts;
    this.#executor = executor;
    for (const feature of columns.featuresWithMoreValues(maxBin)) {
      const record = arena.allocate(Uint32Array, maxBin);
      columns.setCuts(feature, record);
      this.#records.set(feature, record.byteOffset);
    }
    this.#jobs = arena.allocate(Uint32Array, this.#records.size * layout.JOB_WORDS);
    this.#rows = arena.allocate(Uint32Array, columns.rows * layout.ROW_WORDS);
    for (let row = 0; pages && row < columns.rows; row++)
      this.#rows[row * layout.ROW_WORDS + layout.ROW_CELL] = pages.cellOf(row);
  }

  async choose({ pairs }: TreeGradients, features: readonly number[]): Promise<void> {
    if (this.#records.size === 0) return;
    const total = this.#weigh(pairs);
    const stale = features.filter(
      (feature) => this.#records.has(feature) && !this.#current.has(feature),
    );
    if (stale.length === 0) return;

    let jobs = 0;
    const tasks = this.#batchesOf(stale).map((batch) => {
      const first = this.#jobs.byteOffset + 4 * jobs * layout.JOB_WORDS;
      for (const feature of batch) this.#writeJob(jobs++, feature);
      return {
        table: this.#cuts.columns.table.byteOffset,
        rows: this.#rows.byteOffset,
        total,
        jobs: first,
        count: batch.length,
      };
    });
    const items = stale.reduce((sum, feature) => sum + this.#cuts.columns.itemCount(feature), 0);
    await this.#executor.run(kernels.cutColumns, tasks, items * CUT_COST);
    this.#cuts.moved(stale);
    for (const feature of stale) this.#current.add(feature);
  }

  /** Stores each row's hessian as an integer, and returns their sum. */
  #weigh(pairs: Float32Array): number {
    const rows = this.#rows;
    let peak = 0;
    for (let at = 1; at < pairs.length; at += 2) if (pairs[at] > peak) peak = pairs[at];
    const bits = Math.min(WEIGHT_BITS, SUM_BITS - 1 - exponentOf(this.#cuts.columns.rows));
    const scale = peak === 0 ? 0 : powerOfTwo(bits - 1 - exponentOf(peak));
    let total = 0;
    let changed = false;
    for (let row = 0; row < this.#cuts.columns.rows; row++) {
      const at = row * layout.ROW_WORDS + layout.ROW_WEIGHT;
      const weight = Math.max(0, Math.ceil(pairs[2 * row + 1] * scale));
      changed ||= rows[at] !== weight;
      rows[at] = weight;
      total += weight;
    }
    if (changed) this.#current.clear();
    return total;
  }

  /** The features of one task each. Those that share cells in the pages must share a thread. */
  #batchesOf(features: readonly number[]): (readonly number[])[] {
    if (!this.#cuts.pages) {
      const parts = shares(features.length, TASKS_PER_THREAD * this.#executor.threads);
      return parts.map(([first, end]) => features.slice(first, end));
    }
    const wanted = new Set(features);
    return this.#cuts.pages.groups
      .map((group) => group.filter((feature) => wanted.has(feature)))
      .filter((group) => group.length > 0);
  }

  #writeJob(index: number, feature: number): void {
    const job = this.#jobs.subarray(index * layout.JOB_WORDS);
    job[layout.JOB_FEATURE] = feature;
    job[layout.JOB_BINS] = this.#cuts.binsOf(feature);
    job[layout.JOB_CUTS] = this.#records.get(feature) as number;
    job[layout.JOB_COLUMN] = this.#cuts.pages?.features[feature].column ?? 0;
    job[layout.JOB_CODE_BYTES] = this.#cuts.pages?.features[feature].codeBytes ?? 0;
  }
}
