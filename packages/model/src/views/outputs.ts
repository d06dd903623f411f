// What a model's outputs are, for those who have its margins or write code for it.
import { counted, GbtError, show } from "@gbt/core";
import type { Model, PredictOptions } from "../model.js";
import { finishOutput, resolveOutput, treesIn, widthOf } from "../outputs.js";

/** What each output stands for: a class, a quantile or a target. */
export function outputNames({ schema, objective, outputs }: Model): string[] {
  const { quantileAlpha, expectileAlpha } = objective.parameters;
  const meanings = [schema.classes ?? quantileAlpha ?? expectileAlpha ?? schema.target]
    .flat()
    .map(String);
  return new Set(meanings).size === outputs && outputs > 1
    ? meanings
    : Array.from({ length: outputs }, (_, k) => String(k));
}

/** How many numbers a row's prediction has. Refuses an output that the model does not give. */
export function outputWidth(
  model: Model,
  { output, rounds }: Pick<PredictOptions, "output" | "rounds"> = {},
): number {
  const kind = resolveOutput(model, output, rounds);
  return kind === "leaf" ? treesIn(model, rounds) : widthOf(model, kind);
}

/**
 * What the model predicts for rows with these margins, in a new array of the same type. Both are
 * row-major, and a class comes as its index in `model.classes`.
 */
export function outputFromMargins<Values extends Float32Array | Float64Array>(
  model: Model,
  output: "value" | "class" | "probability",
  margins: Values,
): Values {
  const kind = resolveOutput(model, output);
  if (kind === "leaf" || kind === "interval")
    throw new GbtError(
      "INVALID_PARAMETER",
      `Margins do not give the ${kind} output. Predict it from the rows.`,
    );
  const isFloats = margins instanceof Float32Array || margins instanceof Float64Array;
  if (!isFloats || margins.length % model.outputs !== 0)
    throw new GbtError(
      "INVALID_SHAPE",
      `Margins must be a Float32Array or a Float64Array with ${counted(model.outputs, "number")} a row, but got ${show(margins)}.`,
    );
  return finishOutput(model, kind, margins.slice() as Values);
}
