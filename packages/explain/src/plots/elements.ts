// The report's charts as elements, for a page.
import type { Importance } from "../effects/importance.js";
import { numberText } from "../format/numbers.js";
import { barChart, barsInOrder, gainBars, largest, MOST_BARS } from "./bars.js";
import { curveChart } from "./curves.js";
import { draw } from "./style.js";

const WIDTH = 640;
const CURVE_HEIGHT = 260;

/** The options that every plot takes. */
export interface PlotOptions {
  /** In pixels. Default 640. */
  readonly width?: number;
  /** Default: the page's. */
  readonly document?: Document;
}

/** A score after each round: the `scores` of an entry in a model's `history`, or a progress report's `curve`. */
export function curvePlot(
  scores: readonly number[],
  { width = WIDTH, document }: PlotOptions = {},
): SVGSVGElement {
  const points = scores.map((score, round) => [round + 1, score] as const);
  return draw({
    ...curveChart([[points, 0]], undefined, { width, height: CURVE_HEIGHT }),
    ariaLabel: "The score after each round",
    document,
  });
}

/** The share of the gain that each of the leading features has, from `featureImportance`. */
export function importancePlot(
  importance: readonly Importance[],
  { width = WIDTH, document }: PlotOptions = {},
): SVGSVGElement {
  return draw({ ...barChart(gainBars(importance), width), document });
}

/** One feature's effect on a row, for `contributionPlot`. */
export interface Contribution {
  readonly feature: string;
  /** The row's value of it, to show beside its name. */
  readonly value?: string;
  /** Its SHAP value. */
  readonly effect: number;
}

/** One row's SHAP values, largest first. Where there are many, the smallest are summed in one bar. */
export function contributionPlot(
  contributions: readonly Contribution[],
  { width = WIDTH, document }: PlotOptions = {},
): SVGSVGElement {
  const bars = largest(
    contributions.map(({ effect }) => Math.abs(effect)),
    Infinity,
  ).map((i) => contributions[i]);
  if (bars.length > MOST_BARS) {
    const rest = bars.splice(MOST_BARS - 1);
    bars.push({
      feature: `${rest.length} others`,
      effect: rest.reduce((sum, { effect }) => sum + effect, 0),
    });
  }
  const chart = barsInOrder(
    {
      names: bars.map(({ feature }) => feature),
      endings: bars.map(({ value }) => (value === undefined ? "" : ` = ${value}`)),
      sizes: bars.map(({ effect }) => effect),
      format: (size) => `${size < 0 ? "" : "+"}${numberText(size, 3)}`,
    },
    width,
  );
  return draw({ ...chart, document });
}
