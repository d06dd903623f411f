// The report's charts as elements, for a page. Behind its own subpath, because the plotting library is large.
import type { Importance } from "../importance.js";
import { rounded, shortened } from "../wording.js";
import { barChart, barsInOrder, gainBars, largest, MOST_BARS } from "./bars.js";
import { curveChart } from "./curves.js";
import { COLOURS, draw, LABEL_LETTERS, LETTER_WIDTH } from "./style.js";

const WIDTH = 640;

/** Names may take half of a wide plot. */
const lettersIn = (width: number): number =>
  Math.max(LABEL_LETTERS, Math.floor(width / 2 / LETTER_WIDTH));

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
  return draw({ ...curveChart([[points, COLOURS.blue]], undefined), width, document });
}

/** The share of the gain that each of the leading features has, from `featureImportance`. */
export function importancePlot(
  importance: readonly Importance[],
  { width = WIDTH, document }: PlotOptions = {},
): SVGSVGElement {
  return draw({ ...barChart(gainBars(importance), lettersIn(width)), width, document });
}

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
  const letters = lettersIn(width);
  const names = bars.map(({ feature, value }) => {
    const suffix = value === undefined ? "" : ` = ${shortened(value, Math.floor(letters / 2) - 1)}`;
    return shortened(feature, letters - [...suffix].length) + suffix;
  });
  const format = (size: number): string => `${size < 0 ? "−" : "+"}${rounded(Math.abs(size), 3)}`;
  return draw({
    ...barsInOrder({ names, sizes: bars.map(({ effect }) => effect), format }, letters),
    width,
    document,
  });
}
