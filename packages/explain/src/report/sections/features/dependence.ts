import { featureColumn } from "@gbt/dmatrix";
import { outputNames } from "@gbt/model";
import type { Predictor } from "@gbt/predict";
import * as Plot from "@observablehq/plot";
import { dependenceAt } from "../../../effects/partial-dependence.js";
import { commonest, quantiles } from "../../../effects/typical-values.js";
import { axes } from "../../../plots/axes.js";
import { largest } from "../../../plots/bars.js";
import { COLOURS } from "../../../plots/style.js";
import { cloud } from "../../page/dots.js";
import type { Markup } from "../../page/markup.js";
import { chart, LOW, type Section, section } from "../../page/page.js";
import type { Contributions } from "./contributions.js";
import { stripChart } from "./strips.js";

const MOST = { features: 6, categories: 8, quantiles: 14, steps: 10 };

export async function dependenceSection(
  shap: Contributions,
  predictor: Predictor,
): Promise<Section[]> {
  const { model, sizes } = shap;
  const { features } = model.schema;
  const charts: Markup[] = [];
  const drawn = shap.overall.map((size, feature) => (features[feature].content ? 0 : size));
  for (const feature of largest(drawn, MOST.features)) {
    const { name, levels } = features[feature];
    const [output] = largest(
      sizes.map((own) => own[feature]),
      1,
    );
    const options =
      levels === undefined
        ? await byValue(shap, feature, output, predictor)
        : byCategory(shap, feature, output);
    const caption = model.outputs > 1 ? `${name}, for “${outputNames(model)[output]}”` : name;
    if (options) charts.push(chart(caption, options));
  }
  const lead =
    "Each dot is a row's SHAP value against its value of the feature, or beside its category. The red line is the partial dependence: " +
    "how the mean margin moves when every row is given that value.";
  return charts.length === 0 ? [] : [section("Dependence", lead, charts)];
}

function byCategory(
  shap: Contributions,
  feature: number,
  output: number,
): Plot.PlotOptions | undefined {
  const { categories } = shap.model.schema.features[feature];
  const column = featureColumn(shap.rows, feature);
  const effects = shap.of(feature, output);
  const strips = commonest(column, MOST.categories).map((code) => ({
    name: categories?.[code] ?? String(code),
    values: effects.filter((_, row) => column.at(row) === code),
  }));
  return strips.length > 0 ? stripChart(strips) : undefined;
}

/** Quantiles, and the values at even steps too, so that the line does not jump across a long tail. */
function gridFor(column: Float32Array): number[] {
  const usual = quantiles(column, MOST.quantiles);
  const [low, high] = [usual[0], usual[usual.length - 1]];
  const sorted = column.toSorted();
  const even = Array.from({ length: MOST.steps }, (_, step) =>
    sorted.find((value) => value >= low + (step * (high - low)) / MOST.steps),
  );
  return [...new Set([...usual, ...(even as number[])])].sort((a, b) => a - b);
}

/** On the line through these points, which ascend. */
function heightAt(points: readonly (readonly number[])[], x: number): number {
  const next = points.findIndex(([own]) => own >= x);
  if (next <= 0) return (points.at(next) as number[])[1];
  const [[x0, y0], [x1, y1]] = points.slice(next - 1);
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

async function byValue(
  shap: Contributions,
  feature: number,
  output: number,
  predictor: Predictor,
): Promise<Plot.PlotOptions | undefined> {
  const { notation } = shap.model.schema.features[feature];
  const column = featureColumn(shap.rows, feature);
  const dots = shap
    .of(feature, output)
    .map((effect, row): [number, number] => [column.unscaled(column.at(row)), effect])
    .filter(([value]) => Number.isFinite(value));
  if (dots.length === 0) return undefined;
  const tried = gridFor(column.values().filter(Number.isFinite));
  const curve = await dependenceAt(tried, shap.encoded, feature, "margin", predictor);
  const points = curve.map(({ value, mean }) => [value as number, mean[output]]);
  // Shifted to the dots' level, since only its shape can be compared with them.
  const shift =
    dots.reduce((sum, [x, effect]) => sum + effect - heightAt(points, x), 0) / dots.length;
  const line = points.map(([x, y]) => [x, y + shift]);
  const values = dots.map(([value]) => value);
  return {
    ...axes(
      { values, notation, whole: !notation && values.every(Number.isInteger) },
      { values: [0, ...[...dots, ...line].map(([, effect]) => effect)], title: "SHAP value" },
      LOW,
    ),
    marks: [
      Plot.ruleY([0], { stroke: COLOURS.grey }),
      cloud(dots),
      Plot.line(line, { stroke: COLOURS.red, strokeWidth: 2 }),
    ],
  };
}
