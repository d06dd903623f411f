import { type Executor, ranges } from "@gbt/core";
import { inTurns } from "@gbt/core/internal";
import { RowStage, rowSource, withDerived } from "@gbt/dmatrix/internal";
import type { Model, Output } from "@gbt/model";
import {
  addLinear,
  finishOutput,
  forestOf,
  type PlacedRows,
  placeForest,
  repeat,
  treeView,
  WALK_COST,
  walkTask,
  widthOf,
} from "@gbt/model/internal";
import { canRun, queued, withExecutor } from "@gbt/runtime/internal";
import {
  allocateResults,
  baseMarginsOf,
  type EncodedRows,
  type ResultArray,
} from "./encoded-rows.js";
import * as kernels from "./generated/kernels.js";
import { fillIntervals, spreadOf } from "./intervals.js";
import { BLOCK_ROWS } from "./layout.js";
import { rankedForest } from "./ranked-forest.js";
import { walkInScript } from "./script-walk.js";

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

export async function predictEncoded(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  options: Parameters<typeof withExecutor>[0],
): Promise<ResultArray> {
  const { model, rows } = encoded;
  if (model.derived)
    return predictEncoded(
      { model: treeView(model), rows: withDerived(rows, model.derived) },
      output,
      trees,
      options,
    );
  const { signal } = options;
  signal?.throwIfAborted();
  const result = allocateResults(
    encoded.model,
    encoded.rows.rows,
    output === "leaf" ? trees : widthOf(encoded.model, output),
  );
  const { interval } = encoded.model;
  if (output === "interval" && interval) {
    const values = await predictEncoded(encoded, "value", trees, options);
    const spreads = await predictEncoded(
      spreadOf(encoded),
      "margin",
      interval.trees.length,
      options,
    );
    fillIntervals(interval, values, spreads, result);
  } else if (!canRun(kernels.walkRows))
    await inTurns(walkInScript(encoded, output, trees, result), signal);
  else if (result.length > 0)
    await queued(encoded.rows.rows * trees * WALK_COST, () =>
      withExecutor({ ...options, cost: encoded.rows.rows * trees * RANKED_COST }, (executor) =>
        walk(encoded, output, trees, result, executor),
      ),
    );
  return result;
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

/** Fills `result`, row-major, from the model's first `trees` trees. */
async function walk(
  { model, rows: data }: EncodedRows,
  output: Output,
  trees: number,
  result: ResultArray,
  executor: Executor,
): Promise<void> {
  const { arena, threads } = executor;
  const { outputs, rules, linear } = model;
  const { rows } = data;
  const baseMargins = baseMarginsOf({ model, rows: data });
  const columns = model.schema.features.length;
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
  const buffer = new (rules.sums === "float32" ? Float32Array : Float64Array)(
    leaves ? 0 : out.length,
  );

  for (const [first, end] of stage.batches()) {
    const count = end - first;
    const margins = buffer.subarray(0, count * outputs);
    if (!leaves) {
      if (baseMargins) margins.set(baseMargins.subarray(first * outputs, end * outputs));
      else repeat(model.baseMargin, margins);
      for (let row = 0; linear && row < count; row++)
        addLinear(model, stage.values, row * columns, margins, row * outputs);
      out.set(margins);
    }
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
    if (!leaves) margins.set(filled);
    result.set(leaves ? filled : finishOutput(model, output, margins), first * width);
    await executor.yieldIfDue();
  }
}
