// Runs exported models in the real XGBoost.
import { expectClose } from "./close.js";
import { runPython } from "./python.js";

/** Each case has a `model`'s text, and row-major `rows` or a `frame` of columns. */
export const serve = (cases) => runPython(new URL("exported-xgboost.py", import.meta.url), cases);

/** XGBoost's SHAP values are of the unsorted margins, and gbt's of the sorted predictions. */
function inSortedOrder(theirs, outputs) {
  const { margin } = theirs;
  const rowOf = (at) => Math.floor(at / outputs);
  const order = [...margin.keys()].sort((a, b) => rowOf(a) - rowOf(b) || margin[a] - margin[b]);
  const moved = (values) => {
    const width = values.length / margin.length;
    return order.flatMap((at) => values.slice(at * width, (at + 1) * width));
  };
  return { ...theirs, values: moved(theirs.values), interactions: moved(theirs.interactions) };
}

/** `gbt` holds the functions that predict and explain, and `given` is what `serve` gave. */
export async function expectAlike(gbt, model, data, given, label) {
  const theirs = model.link === "sorted" ? inSortedOrder(given, model.outputs) : given;
  const ours = {
    value: await gbt.predictMatrix(model, data, { output: "value" }),
    margin: await gbt.predictMatrix(model, data, { output: "margin" }),
    leaf: await gbt.predictMatrix(model, data, { output: "leaf" }),
    values: await gbt.shapValues(model, data),
    interactions: await gbt.shapInteractions(model, data),
  };
  for (const [kind, values] of Object.entries(ours))
    expectClose(values, theirs[kind], `${kind} of ${label}`);
  for (const { feature, gain } of gbt.featureImportance(model))
    expectClose([gain], [theirs.gains[feature] ?? 0], `gain of ${label}`);
}
