import { type Model, outputNames, type PredictOptions } from "@gbt/model";

/** A name for each of the numbers that a row's prediction has. */
export function predictionNames(
  model: Model,
  { output = model.defaultOutput, rounds }: Pick<PredictOptions, "output" | "rounds"> = {},
): string[] {
  // Any row shows how many numbers each has, even when the data has none.
  const blank = model.schema.features.map(() => null);
  const { length } = [
    model.predict(blank, { output, rounds, baseMargin: model.baseMargin }),
  ].flat();
  if (output === "interval") return ["prediction", "lower", "upper"];
  if (output === "leaf") return Array.from({ length }, (_, i) => `tree_${i}`);
  if (output === "value" && model.link === "argmax") return ["class_index"];
  const stem = output === "margin" ? "margin" : "prediction";
  if (length === 1) return [stem];
  return model.classes && output !== "margin"
    ? model.classes.map(String)
    : outputNames(model).map((name) => `${stem}_${name}`);
}
