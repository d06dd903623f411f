import { didYouMean, GbtError, resolveParameters, show, showColumn } from "@gbt/core";
import { type DMatrix, featureColumn, gatherRows, type TableLike } from "@gbt/dmatrix";
import { type Model, outputWidth } from "@gbt/model";
import { type EncodedRows, Predictor, type PredictorOptions } from "@gbt/predict";
import { explainsNegation } from "../format/margins.js";
import { valueShown } from "../format/values.js";
import { commonest, quantiles } from "./typical-values.js";

/** The options of `partialDependence`. */
export interface PartialDependenceOptions extends PredictorOptions {
  /** What is averaged. Default "margin", which like SHAP values is the positive class's. */
  readonly output?: "margin" | "value" | "probability";
  /** The most values to try: quantiles of a numeric feature, or the commonest categories. Default 20. */
  readonly points?: number;
  /** The numbers to try instead. */
  readonly grid?: readonly number[];
}

/** The mean prediction with one feature set to one value. */
export interface DependencePoint {
  /** A number, or a category. */
  readonly value: number | string;
  /** The mean prediction when every row is given that value: one number per output. */
  readonly mean: readonly number[];
}

const SETTINGS = {
  output: {
    type: "choice",
    choices: ["margin", "value", "probability"],
    default: "margin",
    help: "",
  },
  points: { type: "integer", min: 2, default: 20, help: "" },
  grid: { type: "numbers", help: "" },
} as const;

/** How the mean prediction over some rows moves with one feature, named or numbered. */
export async function partialDependence(
  model: Model,
  given: DMatrix | TableLike,
  feature: string | number,
  options: PartialDependenceOptions = {},
): Promise<DependencePoint[]> {
  const predictor = new Predictor(model, options, SETTINGS);
  const { output, points, grid } = resolveParameters(SETTINGS, predictor.options);
  const index = featureIndex(model, feature);
  const { name, levels, categories, origins, content } = model.schema.features[index];
  // Refuses an output that the model does not give.
  outputWidth(model, { output });
  const refusal =
    (content &&
      `${showColumn(name)} is free text or a list, and so has no values to try in turn. Use shapValues.`) ||
    (output === "value" &&
      model.link === "argmax" &&
      'A mean of class indices means nothing. Ask for output "probability".') ||
    (grid !== undefined &&
      predictor.options.points !== undefined &&
      "Give points or grid, not both.") ||
    (grid !== undefined &&
      categories &&
      `grid takes numbers, but ${showColumn(name)} is categorical. Leave it out.`);
  if (refusal) throw new GbtError("INVALID_PARAMETER", refusal);

  const data = await gatherRows(given, predictor.signal);
  const encoded = predictor.encode(data);
  const { rows } = encoded.recode
    ? predictor.encode(data, { onWarning() {}, recode: undefined })
    : encoded;
  if (rows.rows === 0) throw new GbtError("INVALID_SHAPE", "The data has no rows to average over.");
  const column = featureColumn(rows, index);
  const tried =
    grid === undefined
      ? levels === undefined
        ? quantiles(column.values(), points)
        : commonest(column, points)
      : [grid].flat();
  if (!origins || grid === undefined) return dependenceAt(tried, encoded, index, output, predictor);
  const positions = tried.map((value) => column.scaled(value));
  const found = await dependenceAt(positions, encoded, index, output, predictor);
  return found.map(({ mean }, at) => ({ value: tried[at], mean }));
}

function featureIndex({ schema: { features } }: Model, given: string | number): number {
  const names = features.map(({ name }) => name);
  const index = typeof given === "string" ? names.indexOf(given) : given;
  if (Number.isInteger(index) && index >= 0 && index < names.length) return index;
  throw new GbtError(
    "MISSING_COLUMN",
    `${show(given)} is neither a feature's name nor an index from 0 to ${names.length - 1}.${didYouMean(String(given), names)}`,
  );
}

/** `tried` holds values as the rows do: for a feature with origins, positions. */
export async function dependenceAt(
  tried: readonly number[],
  { model, rows, recode }: EncodedRows,
  index: number,
  output: NonNullable<PartialDependenceOptions["output"]>,
  predictor: Predictor,
): Promise<DependencePoint[]> {
  const feature = model.schema.features[index];
  const { levels, categories } = feature;
  const column = featureColumn(rows, index);
  const constant = new Float32Array(rows.rows);
  const width = outputWidth(model, { output });
  const sign = output === "margin" && explainsNegation(model) ? -1 : 1;
  const result: DependencePoint[] = [];
  for (const value of tried) {
    const stored = recode && levels === undefined ? recode(index, value) : value;
    const predictions = await predictor.predict(
      { model, rows: column.replaced(constant.fill(stored)) },
      output,
    );
    const mean: number[] = Array(width).fill(0);
    for (let i = 0; i < predictions.length; i++)
      mean[i % width] += (sign * predictions[i]) / rows.rows;
    result.push({
      value: categories?.[value] ?? (recode ? value : valueShown(feature, value)),
      mean,
    });
  }
  return result;
}
