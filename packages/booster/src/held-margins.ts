import { type Executor, ranges } from "@gbt/core/internal";
import { type KeptRows, RowStage } from "@gbt/dmatrix/internal";
import type { Tree } from "@gbt/model";
import {
  Forest,
  OWN_RULES,
  placeForest,
  type Rules,
  WALK_COST,
  walkTask,
} from "@gbt/model/internal";
import { startMargins } from "./base-margin.js";
import * as kernels from "./generated/kernels.js";

/** A set of up to this many values stays in the arena. A larger one passes through it every round. */
const RESIDENT_VALUES = 1 << 24;
/** …as does one that would take more than this share of the free memory. */
const RESIDENT_SHARE = 1 / 8;
const PASSING_VALUES = 1 << 19;
/** A task's rows stay in cache while the trees are walked. */
const TASK_ROWS = 2048;

/** The margins of some rows, kept up to date by walking trees on threads. */
export class HeldMargins {
  /** Row-major. */
  readonly margins: Float64Array;
  readonly #rows: KeptRows;
  readonly #outputs: number;
  readonly #sums: Rules;
  readonly #executor: Executor;
  readonly #stage: RowStage;

  /** In float32 the sums are a model's predictions exactly. In float64 a tree can be taken out again. */
  constructor(
    rows: KeptRows,
    base: readonly number[],
    precision: Rules["sums"],
    executor: Executor,
  ) {
    this.#rows = rows;
    this.#outputs = base.length;
    this.#sums = { ...OWN_RULES, sums: precision };
    this.#executor = executor;
    const values = rows.sparse?.values.length ?? rows.rows * rows.features.length;
    const stays = values <= RESIDENT_VALUES && 4 * values <= RESIDENT_SHARE * executor.arena.free;
    this.#stage = new RowStage(rows, executor.arena, stays ? RESIDENT_VALUES : PASSING_VALUES);
    this.margins = executor.arena.allocate(Float64Array, rows.rows * base.length);
    startMargins(this.margins, rows, base);
  }

  async add(trees: readonly Tree[]): Promise<void> {
    if (trees.length === 0) return;
    for (const _ of this.#stage.settle()) await this.#executor.breathe();
    const { arena } = this.#executor;
    const outputs = this.#outputs;
    const forest = new Forest(trees, this.#rows.features, outputs, OWN_RULES);
    await arena.temporarily(async () => {
      const placed = placeForest(forest, trees.length, this.#sums, arena);
      for (const [start, stop] of this.#stage.batches()) {
        const tasks = ranges(stop - start, TASK_ROWS).map(([first, end]) => {
          const out = this.margins.byteOffset + 8 * (start + first) * outputs;
          return walkTask(placed, this.#stage.block(first, end, out, outputs));
        });
        await this.#executor.run(
          kernels.walkRows,
          tasks,
          (stop - start) * trees.length * WALK_COST,
        );
      }
    });
  }
}
