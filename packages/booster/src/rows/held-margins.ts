import type { Executor, TaskOf } from "@gbt/core";
import { RowStage } from "@gbt/dmatrix/internal";
import { OWN_RULES, type Rules, type Tree } from "@gbt/model";
import {
  Forest,
  type PlacedForest,
  placeForest,
  repeatRow,
  WALK_COST,
  walkTask,
} from "@gbt/model/internal";
import * as kernels from "../generated/kernels.js";
import type { KeptRows } from "./kept-rows.js";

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
  readonly #rules: Rules;
  readonly #executor: Executor;
  readonly #stage: RowStage;
  #settled?: Promise<void>;

  /** In float32 the sums are a model's predictions exactly. In float64 a tree can be taken out again. */
  constructor(
    rows: KeptRows,
    base: readonly number[],
    sums: Rules["sums"],
    executor: Executor,
    { unseenCategory } = OWN_RULES,
  ) {
    this.#rows = rows;
    this.#outputs = base.length;
    this.#rules = { ...OWN_RULES, sums, unseenCategory };
    this.#executor = executor;
    const values = rows.sparse?.values.length ?? rows.rows * rows.features.length;
    const stays = values <= RESIDENT_VALUES && 4 * values <= RESIDENT_SHARE * executor.arena.free;
    this.#stage = new RowStage(rows, executor.arena, stays ? RESIDENT_VALUES : PASSING_VALUES);
    this.margins = executor.arena.allocate(Float64Array, rows.rows * base.length);
    startMargins(this.margins, rows, base);
  }

  async add(trees: readonly Tree[]): Promise<void> {
    if (trees.length === 0) return;
    this.#settled ??= this.#settle();
    await this.#settled;
    await this.#executor.arena.temporarily(() => this.#walk(trees));
  }

  async #settle(): Promise<void> {
    for (const _ of this.#stage.settle()) await this.#executor.yieldIfDue();
  }

  async #walk(trees: readonly Tree[]): Promise<void> {
    const forest = new Forest(trees, this.#rows.features, this.#outputs, OWN_RULES);
    const placed = placeForest(forest, trees.length, this.#rules, this.#executor.arena);
    for (const batch of this.#stage.batches()) await this.#walkBatch(placed, batch[0], batch[1]);
  }

  #walkBatch(forest: PlacedForest, start: number, stop: number): Promise<void> {
    const outputs = this.#outputs;
    const tasks: TaskOf<typeof kernels.walkRows>[] = [];
    for (let first = 0; first < stop - start; first += TASK_ROWS) {
      const end = Math.min(stop - start, first + TASK_ROWS);
      const out = this.margins.byteOffset + 8 * (start + first) * outputs;
      tasks.push(walkTask(forest, this.#stage.block(first, end, out, outputs)));
    }
    return this.#executor.run(kernels.walkRows, tasks, (stop - start) * forest.count * WALK_COST);
  }
}

/** Sets every row's margins to its own base margins, or else to the model's. */
export function startMargins(
  margins: Float32Array | Float64Array,
  { baseMargins }: Pick<KeptRows, "baseMargins">,
  base: readonly number[],
): void {
  if (baseMargins) margins.set(baseMargins);
  else repeatRow(base, margins);
}
