import { type Model as AnyModel, type Interval, Model } from "@gbt/model";
import { withBounds } from "@gbt/model/internal";
import type { EncodedRows, ResultArray } from "./encoded-rows.js";

const spreadModels = new WeakMap<AnyModel, AnyModel>();

/** The same rows, with a model whose margin is the sum of the interval's trees. */
export function spreadOf({ model, rows }: EncodedRows): EncodedRows {
  const { trees } = model.interval as Interval;
  const spread =
    spreadModels.get(model) ?? new Model({ ...model, trees, baseMargin: [0], linear: undefined });
  spreadModels.set(model, spread);
  return { model: spread, rows: { ...rows, baseMargins: undefined, exactBaseMargins: undefined } };
}

/** Fills `result` with each row's prediction and its bounds. */
export function fillIntervals(
  interval: Interval,
  values: ResultArray,
  logSpreads: ResultArray,
  result: ResultArray,
): void {
  for (let row = 0; row < values.length; row++)
    result.set(withBounds(interval, values[row], logSpreads[row]), 3 * row);
}
