// Reduces every kind of model and output to walks of plain trees.
import { withDerived } from "@gbt/dmatrix";
import { type Interval, Model, type Output, outputWidth } from "@gbt/model";
import { treeView } from "@gbt/model/internal";
import { allocateResults, type EncodedRows, type ResultArray } from "./encoded-rows.js";
import { hasKernels, type RunOptions, walkInKernels } from "./walks/kernel-walk.js";
import { fillIntervals } from "./walks/margins.js";
import { walkInScript } from "./walks/script-walk.js";

/** Row-major, from the model's first `trees` trees. */
export async function predictEncoded(
  given: EncodedRows,
  output: Output,
  trees: number,
  options: RunOptions,
): Promise<ResultArray> {
  options.signal?.throwIfAborted();
  const { derived } = given.model;
  const encoded = derived
    ? { model: treeView(given.model), rows: withDerived(given.rows, derived) }
    : given;
  const { model, rows } = encoded;
  const width = output === "leaf" ? trees : outputWidth(model, { output });
  const result = allocateResults(model, rows.rows, width);
  if (result.length === 0) return result;
  if (output === "interval") {
    const interval = model.interval as Interval;
    const values = await predictEncoded(encoded, "value", trees, options);
    const spreads = await predictEncoded(
      spreadOf(encoded),
      "margin",
      interval.trees.length,
      options,
    );
    fillIntervals(interval, values, spreads, result);
  } else {
    const walk = hasKernels() ? walkInKernels : walkInScript;
    await walk(encoded, output, trees, result, options);
  }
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
