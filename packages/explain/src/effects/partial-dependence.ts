import { GbtError, resolveParameters, showColumn } from "@gbt/core";
import { type DMatrix, gatherRows, type TableLike } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { isSeen, positionOf, resolveOutput, widthOf } from "@gbt/model/internal";
import {
  type Encoded,
  encode,
  predictEncoded,
  type Request,
  type RowsOptions,
  requestOf,
} from "@gbt/predict/internal";
import { explainsNegation } from "../format/margins.js";
import { valueShown } from "../format/values.js";
import { columnOf, featureIndex, withColumn } from "./columns.js";

export interface PartialDependenceOptions extends RowsOptions {
  /** What is averaged. Default "margin", which like SHAP values is the positive class's. */
  readonly output?: "margin" | "value" | "probability";
  /** The most values to try: quantiles of a numeric feature, or the commonest categories. Default 20. */
  readonly points?: number;
  /** The numbers to try instead. */
  readonly grid?: readonly number[];
}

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
  const request = requestOf(model, options, SETTINGS);
  const { output, points, grid } = resolveParameters(SETTINGS, request.named);
  const index = featureIndex(model, feature);
  const { name, levels, categories, origins, content } = model.schema.features[index];
  resolveOutput(model, output);
  const refusal =
    (content &&
      `${showColumn(name)} is free text or a list, and so has no values to try in turn. Use shapValues.`) ||
    (output === "value" &&
      model.link === "argmax" &&
      'A mean of class indices means nothing. Ask for output "probability".') ||
    (grid !== undefined &&
      request.named.points !== undefined &&
      "Give points or grid, not both.") ||
    (grid !== undefined &&
      categories &&
      `grid takes numbers, but ${showColumn(name)} is categorical. Leave it out.`);
  if (refusal) throw new GbtError("INVALID_PARAMETER", refusal);

  const data = await gatherRows(given, request.signal);
  const encoded = encode(model, data, request);
  const { rows } = encoded.recode
    ? encode(model, data, { ...request, onWarning: () => {} }, { recode: undefined })
    : encoded;
  if (rows.rows === 0) throw new GbtError("INVALID_SHAPE", "The data has no rows to average over.");
  const column = columnOf(rows, index);
  const tried =
    grid === undefined
      ? levels === undefined
        ? quantiles(column, points)
        : commonest(column, levels, points)
      : [grid].flat();
  if (!origins || grid === undefined) return dependenceAt(tried, encoded, index, output, request);
  const positions = tried.map((value) => positionOf(origins, value));
  const found = await dependenceAt(positions, encoded, index, output, request);
  return found.map(({ mean }, at) => ({ value: tried[at], mean }));
}

/** `tried` holds values as the rows do: for a feature with origins, positions. */
export async function dependenceAt(
  tried: readonly number[],
  { model, rows, recode }: Encoded,
  index: number,
  output: NonNullable<PartialDependenceOptions["output"]>,
  request: Request,
): Promise<DependencePoint[]> {
  const feature = model.schema.features[index];
  const { levels, categories } = feature;
  const column = new Float32Array(rows.rows);
  const width = widthOf(model, output);
  const sign = output === "margin" && explainsNegation(model) ? -1 : 1;
  const result: DependencePoint[] = [];
  for (const value of tried) {
    const stored = recode && levels === undefined ? recode(index, value) : value;
    const predictions = await predictEncoded(
      { model, rows: withColumn(rows, index, column.fill(stored)) },
      output,
      request,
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

export function quantiles(column: Float32Array, points: number): number[] {
  const sorted = column.filter((value) => !Number.isNaN(value)).sort();
  const distinct = [...new Set(sorted)];
  if (distinct.length <= points) return distinct;
  return [
    ...new Set(
      Array.from(
        { length: points },
        (_, i) => sorted[Math.round((i * (sorted.length - 1)) / (points - 1))],
      ),
    ),
  ];
}

export function commonest(column: Float32Array, levels: number, most: number): number[] {
  const counts = new Map<number, number>();
  for (const code of column)
    if (isSeen(code, levels)) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, most)
    .map(([code]) => code)
    .sort((a, b) => a - b);
}
