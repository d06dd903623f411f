import { type Model, outputNames, outputWidth, type PredictOptions } from "@gbt/model";

/** A name for each of the numbers that a row's prediction has. */
export function predictionNames(
  model: Model,
  { output = model.defaultOutput, rounds }: Pick<PredictOptions, "output" | "rounds"> = {},
): string[] {
  const length = outputWidth(model, { output, rounds });
  if (output === "interval") return ["prediction", "lower", "upper"];
  if (output === "leaf") return Array.from({ length }, (_, i) => `tree_${i}`);
  if (output === "value" && model.link === "argmax") return ["class_index"];
  const stem = output === "margin" ? "margin" : "prediction";
  if (length === 1) return [stem];
  return model.classes && output !== "margin"
    ? model.classes.map(String)
    : outputNames(model).map((name) => `${stem}_${name}`);
}
