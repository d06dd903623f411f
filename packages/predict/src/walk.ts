import { type Executor, ranges } from "@gbt/core/internal";
import { type MatrixData, RowStage, rowSource } from "@gbt/dmatrix/internal";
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
  data: MatrixData,
  output: Output,
  trees: number,
  result: Float32Array,
  executor: Executor,
): Promise<void> {
  const { arena, threads } = executor;
  const { outputs, rules, linear } = model;
  const { rows, baseMargins } = data;
  const columns = model.schema.features.length;
  const width = result.length / rows;
  const shared = placeForest(forestOf(model), trees, rules, arena);

  const source = rowSource(data);
  const stage = new RowStage(
    // A linear term reads every value.
    linear ? { ...source, sparse: undefined } : source,
    arena,
    Math.max(BATCH_VALUES, threads * columns),
    Math.max(threads, Math.floor(BATCH_VALUES / Math.max(width, outputs))),
  );
  const leaves = output === "leaf";
  const outWidth = leaves ? trees : outputs;
  const out = arena.allocate<Float32Array | Float64Array>(
    leaves ? Float32Array : Float64Array,
    stage.rows * outWidth,
  );
  const Margins = rules.precision === "float32" ? Float32Array : Float64Array;

  for (const [first, end] of stage.batches()) {
    const count = end - first;
    if (!leaves) {
      const margins = new Margins(count * outputs);
      for (let i = 0; i < margins.length; i++) {
        margins[i] = baseMargins ? baseMargins[first * outputs + i] : model.baseMargin[i % outputs];
      }
      for (let row = 0; row < count; row++)
        addLinear(model, stage.values, row * columns, margins, row * outputs);
      out.set(margins);
    }
    const tasks = ranges(count, Math.min(TASK_ROWS, Math.ceil(count / threads))).map(
      ([from, to]) => [
        ...shared,
        ...stage.argumentsFrom(from),
        ...[
          to - from,
          out.byteOffset + out.BYTES_PER_ELEMENT * from * outWidth,
          leaves ? 0 : outputs,
        ],
      ],
    );
    await executor.run(walkRows, tasks, count * trees * WALK_COST);
    const filled = out.subarray(0, count * outWidth);
    result.set(leaves ? filled : finishOutput(model, output, new Margins(filled)), first * width);
    await executor.breathe();
  }
}
