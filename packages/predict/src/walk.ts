import { type Executor, ranges } from "@gbt/core/internal";
import type { MatrixData } from "@gbt/dmatrix/internal";
import type { Model, Output } from "@gbt/model";
import { addLinear, finishOutput, forestOf, placeForest, WALK_COST } from "@gbt/model/internal";
import { wasm } from "./generated/wasm.js";

/** Rows pass through the arena in batches of about this many values, or results if those are more. */
const BATCH_VALUES = 1 << 17;
/** A task's rows stay in cache while every tree is walked. */
const TASK_ROWS = 128;

const walkRows = { wasm, name: "walkRows" };

/** Fills `result`, row-major, from the model's first `trees` trees. */
export async function walk(
  model: Model,
  { rows, values, baseMargins }: MatrixData,
  output: Output,
  trees: number,
  result: Float32Array,
  executor: Executor,
): Promise<void> {
  const { arena } = executor;
  const { outputs, rules } = model;
  const columns = model.schema.features.length;
  const width = result.length / rows;
  const float32 = rules.precision === "float32";
  const shared = placeForest(forestOf(model), trees, rules, arena);

  const fitting = Math.floor(BATCH_VALUES / Math.max(columns, width, outputs));
  const batchRows = Math.min(rows, Math.max(fitting, executor.threads));
  const taskRows = Math.min(TASK_ROWS, Math.ceil(batchRows / executor.threads));
  const staged = arena.allocate(Float32Array, batchRows * columns);
  const leaves = output === "leaf";
  const outWidth = leaves ? trees : outputs;
  const out = arena.allocate<Float32Array | Float64Array>(
    leaves ? Float32Array : Float64Array,
    batchRows * outWidth,
  );
  const Margins = float32 ? Float32Array : Float64Array;

  for (const [first, end] of ranges(rows, batchRows)) {
    const count = end - first;
    staged.set(values.subarray(first * columns, end * columns));
    if (!leaves) {
      const margins = new Margins(count * outputs);
      for (let i = 0; i < margins.length; i++) {
        margins[i] = baseMargins ? baseMargins[first * outputs + i] : model.baseMargin[i % outputs];
      }
      for (let row = 0; row < count; row++)
        addLinear(model, staged, row * columns, margins, row * outputs);
      out.set(margins);
    }
    const tasks = ranges(count, taskRows).map(([from, to]) => [
      ...shared,
      ...[staged.byteOffset + 4 * from * columns, to - from, columns],
      ...[out.byteOffset + out.BYTES_PER_ELEMENT * from * outWidth, leaves ? 0 : outputs],
    ]);
    await executor.run(walkRows, tasks, count * trees * WALK_COST);
    const filled = out.subarray(0, count * outWidth);
    result.set(leaves ? filled : finishOutput(model, output, new Margins(filled)), first * width);
    await executor.breathe();
  }
}
