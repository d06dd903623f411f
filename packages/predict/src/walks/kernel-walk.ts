// Takes rows through trees in WebAssembly, on threads: by ranks where that pays, or else by model's `walkRows`.
import { type Executor, ranges } from "@gbt/core";
import { rowSource } from "@gbt/dmatrix";
import { RowStage } from "@gbt/dmatrix/internal";
import type { Model, Output } from "@gbt/model";
import { forestOf, type PlacedRows, placeForest, WALK_COST, walkTask } from "@gbt/model/internal";
import { type ExecutorOptions, withExecutor } from "@gbt/runtime";
import { canRun, queued } from "@gbt/runtime/internal";
import type { EncodedRows, ResultArray } from "../encoded-rows.js";
import * as kernels from "../generated/kernels.js";
import { BLOCK_ROWS } from "../ranked/layout.js";
import { rankedForest } from "../ranked/ranked-forest.js";
import { BatchMargins } from "./margins.js";

/** Rows pass through the arena in batches of about this many values, or results if those are more. */
const BATCH_VALUES = 1 << 18;
/** For the plain walk: a task's rows stay in cache while every tree is walked. */
const TASK_ROWS = 1024;
/** Fewer rows would not repay arranging the trees for SIMD. */
const LEAST_RANKED_ROWS = 256;
/** Rough nanoseconds for `walkRanked` to take one row through one tree. */
const RANKED_COST = 6;

interface Walker {
  readonly taskRows: number;
  /** `steps` counts each row once for each tree. */
  walk(blocks: readonly PlacedRows[], steps: number): Promise<void>;
}

/** Whether this host compiles the kernels. */
export function hasKernels(): boolean {
  return canRun(kernels.walkRows);
}

/** Fills `result`, row-major, from the model's first `trees` trees. */
export function walkInKernels(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
  options: ExecutorOptions,
): Promise<void> {
  const steps = encoded.rows.rows * trees;
  return queued(steps * WALK_COST, () =>
    withExecutor({ ...options, cost: steps * RANKED_COST }, (executor) =>
      walkBatches(encoded, output, trees, result, executor),
    ),
  );
}

/** `rows` is 0 if ranks are of no use. */
function walkerFor(model: Model, trees: number, rows: number, executor: Executor): Walker {
  const { arena } = executor;
  const ranked = rows >= LEAST_RANKED_ROWS && rankedForest(model, trees, rows);
  if (!ranked) {
    const forest = placeForest(forestOf(model), trees, model.rules, arena);
    return {
      taskRows: TASK_ROWS,
      walk: (blocks, steps) =>
        executor.run(
          kernels.walkRows,
          blocks.map((block) => walkTask(forest, block)),
          steps * WALK_COST,
        ),
    };
  }
  const words = arena.allocate(Int32Array, ranked.length);
  words.set(ranked);
  return {
    taskRows: BLOCK_ROWS,
    walk: (blocks, steps) =>
      executor.run(
        kernels.walkRanked,
        blocks.map((block) => Object.assign(block, { forest: words.byteOffset })),
        steps * RANKED_COST,
      ),
  };
}

async function walkBatches(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
  executor: Executor,
): Promise<void> {
  const { arena, threads } = executor;
  const { model, rows: data } = encoded;
  const { outputs, linear } = model;
  const { rows } = data;
  const columns = data.schema.features.length;
  const width = result.length / rows;
  const leaves = output === "leaf";
  const walker = walkerFor(model, trees, leaves ? 0 : rows, executor);

  const source = rowSource(data);
  const stage = new RowStage(
    // A linear term reads every value.
    linear ? { ...source, sparse: undefined } : source,
    arena,
    Math.max(BATCH_VALUES, threads * columns),
    Math.max(threads, Math.floor(BATCH_VALUES / Math.max(width, outputs))),
  );
  const outWidth = leaves ? trees : outputs;
  const out = arena.allocate<Float32Array | Float64Array>(
    leaves ? Float32Array : Float64Array,
    stage.rows * outWidth,
  );
  const margins = new BatchMargins(encoded, leaves ? 0 : stage.rows);

  for (const [first, end] of stage.batches()) {
    const count = end - first;
    if (!leaves) out.set(margins.start(first, end, stage.values));
    const blocks = ranges(count, Math.min(walker.taskRows, Math.ceil(count / threads))).map(
      ([from, to]) =>
        stage.block(
          from,
          to,
          out.byteOffset + out.BYTES_PER_ELEMENT * from * outWidth,
          leaves ? 0 : outputs,
        ),
    );
    await walker.walk(blocks, count * trees);
    const filled = out.subarray(0, count * outWidth);
    result.set(leaves ? filled : margins.finish(output, filled), first * width);
    await executor.yieldIfDue();
  }
}
