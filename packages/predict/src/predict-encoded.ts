// Reduces every kind of model and output to walks of plain trees.
import { withDerived } from "@gbt/dmatrix";
import { type Interval, Model, type Output, outputWidth } from "@gbt/model";
import type { ExecutorOptions } from "@gbt/runtime";
import { allocateResults, type EncodedRows, type ResultArray } from "./encoded-rows.js";
import { hasKernels, walkInKernels } from "./walks/kernel-walk.js";
import { fillIntervals } from "./walks/margins.js";
import { walkInScript } from "./walks/script-walk.js";

/** Row-major, from the model's first `trees` trees. */
export async function predictEncoded(
  { model, rows }: EncodedRows,
  output: Output,
  trees: number,
  options: ExecutorOptions,
): Promise<ResultArray> {
  options.signal?.throwIfAborted();
  const encoded = { model, rows: model.derived ? withDerived(rows, model.derived) : rows };
  if (output !== "interval") return walk(encoded, output, trees, options);

  const interval = model.interval as Interval;
  const result = allocateResults(model, rows.rows, outputWidth(model, { output }));
  const values = await walk(encoded, "value", trees, options);
  const spreads = await walk(spreadOf(encoded), "margin", interval.trees.length, options);
  fillIntervals(interval, values, spreads, result);
  return result;
}

/** The rows have their derived features already. */
async function walk(
  encoded: EncodedRows,
  output: Output,
  trees: number,
  options: ExecutorOptions,
): Promise<ResultArray> {
  const { model, rows } = encoded;
  const width = output === "leaf" ? trees : outputWidth(model, { output });
  const result = allocateResults(model, rows.rows, width);
  if (result.length > 0)
    await (hasKernels() ? walkInKernels : walkInScript)(encoded, output, trees, result, options);
  return result;
}

const spreadModels = new WeakMap<Model, Model>();

/** The same rows, with a model whose margin is the sum of the interval's trees. */
function spreadOf({ model, rows }: EncodedRows): EncodedRows {
  const { trees } = model.interval as Interval;
  const spread =
    spreadModels.get(model) ?? new Model({ ...model, trees, baseMargin: [0], linear: undefined });
  spreadModels.set(model, spread);
  return { model: spread, rows: { ...rows, baseMargins: undefined, exactBaseMargins: undefined } };
}
