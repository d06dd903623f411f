import { type Executor, ranges } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import type { Tree } from "@gbt/model";
import { Forest, OWN_RULES, placeForest, WALK_COST } from "@gbt/model/internal";
import { startMargins } from "./base-margin.js";
import { wasm } from "./generated/wasm.js";

/** A set of up to this many values stays in the arena. A larger one passes through it every round. */
const RESIDENT_VALUES = 1 << 24;
/** A task's rows stay in cache while the trees are walked. */
const TASK_ROWS = 512;

const walkRows = { wasm, name: "walkRows" };

/** The margins of a validation set, kept up to date on threads. */
export class HeldMargins {
  /** Row-major. Each is a float32 value, held as the kernel wants it. */
  readonly margins: Float64Array;
  readonly #rows: KeptRows;
  readonly #outputs: number;
  readonly #executor: Executor;
  readonly #batchRows: number;
  readonly #values: Float32Array;
  #resident = false;

  constructor(rows: KeptRows, base: readonly number[], executor: Executor) {
    const columns = rows.features.length;
    this.#rows = rows;
    this.#outputs = base.length;
    this.#executor = executor;
    this.#batchRows = Math.max(1, Math.min(rows.rows, Math.floor(RESIDENT_VALUES / columns)));
    this.#values = executor.arena.allocate(Float32Array, this.#batchRows * columns);
    this.margins = executor.arena.allocate(Float64Array, rows.rows * base.length);
    startMargins(this.margins, rows, base);
  }

  add(trees: readonly Tree[]): Promise<void> {
    const { arena } = this.#executor;
    const { features, rows } = this.#rows;
    const forest = new Forest(trees, features, this.#outputs, OWN_RULES);
    return arena.temporarily(async () => {
      const placed = placeForest(forest, trees.length, OWN_RULES, arena);
      if (this.#resident) return this.#walk(placed, trees.length, 0, rows);
      let done = 0;
      for (const batch of this.#rows.batches(this.#batchRows)) {
        this.#values.set(batch);
        await this.#walk(placed, trees.length, done, batch.length / features.length);
        done += batch.length / features.length;
      }
      this.#resident = rows === this.#batchRows;
    });
  }

  /** Walks the rows in the arena, which are the set's from `offset` on. */
  #walk(forest: readonly number[], trees: number, offset: number, rows: number): Promise<void> {
    const columns = this.#rows.features.length;
    const outputs = this.#outputs;
    const tasks = ranges(rows, TASK_ROWS).map(([first, end]) => {
      const values = this.#values.byteOffset + 4 * first * columns;
      const margins = this.margins.byteOffset + 8 * (offset + first) * outputs;
      return forest.concat(values, end - first, columns, margins, outputs);
    });
    return this.#executor.run(walkRows, tasks, rows * trees * WALK_COST);
  }
}
