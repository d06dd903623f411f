import { type FeatureColumn, featureColumn } from "@gbt/dmatrix";
import { marginName } from "../../../format/margins.js";
import { countText } from "../../../format/numbers.js";
import { largest } from "../../../plots/bars.js";
import { COLOURS } from "../../../plots/style.js";
import { chart, KEYS, legend, type Section, section } from "../../page/page.js";
import type { Contributions } from "./contributions.js";
import { stripChart } from "./strips.js";

const MOST = { features: 10, outputs: 4 };
/** From the lowest values to the highest. */
const RAMP = [COLOURS.blue, "#6669c0", "#955fb3", "#b95298", "#d04a6f", COLOURS.red];
const KEY = [
  ["low value", KEYS.dot(COLOURS.blue)],
  ["high value", KEYS.dot(COLOURS.red)],
  ["missing, or no number", KEYS.dot(COLOURS.grey)],
] as const;

/** By each value's rank. */
function coloursOf(column: FeatureColumn): string[] {
  const { levels, content } = column.feature;
  const values = column.values();
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  return Array.from(values, (value) => {
    if (levels !== undefined || content || Number.isNaN(value)) return COLOURS.grey;
    const level = (sorted.indexOf(value) + sorted.lastIndexOf(value) + 1) / (2 * sorted.length);
    return RAMP[Math.floor(level * RAMP.length)];
  });
}

export function shapSection(shap: Contributions): Section[] {
  const { model, rows, sizes } = shap;
  const outputs = largest(
    sizes.map((own) => own.reduce((sum, size) => sum + size)),
    MOST.outputs,
  ).sort((a, b) => a - b);
  const charts = outputs.map((output) => {
    const strips = largest(sizes[output], MOST.features).map((index) => ({
      name: model.schema.features[index].name,
      values: shap.of(index, output),
      colours: coloursOf(featureColumn(rows, index)),
    }));
    const used = new Set(strips.flatMap(({ colours }) => colours));
    const key = legend([
      ...(RAMP.some((colour) => used.has(colour)) ? KEY.slice(0, 2) : []),
      ...(used.has(COLOURS.grey) ? KEY.slice(2) : []),
    ]);
    return chart(`Effect on the ${marginName(model, output)}`, stripChart(strips), key);
  });
  const lead = `Each dot is one of ${countText(rows.rows, "row")}. The further right it lies, the more that feature raised the row's ${model.outputs > 1 ? "margin" : marginName(model, 0)}.`;
  return charts.length === 0 ? [] : [section("SHAP summary", lead, charts)];
}
