import * as Plot from "@observablehq/plot";
import type { Importance } from "../effects/importance.js";
import { widthOf } from "../format/labels.js";
import { percent } from "../format/numbers.js";
import { printable } from "../format/text.js";
import { IN_PIXELS, namedRows } from "./names.js";
import { COLOURS } from "./style.js";

export const MOST_BARS = 15;
const BAR_HEIGHT = 15;

export interface Bars {
  readonly names: readonly string[];
  /** To follow the names. */
  readonly endings?: readonly string[];
  readonly sizes: readonly number[];
  format(size: number): string;
}

/** The indices of the largest that are above zero. */
export function largest(sizes: readonly number[], most: number): number[] {
  return [...sizes.keys()]
    .filter((i) => sizes[i] > 0)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, most);
}

export function gainBars(gains: readonly Importance[]): Bars {
  const total = gains.reduce((sum, { totalGain }) => sum + totalGain, 0);
  return {
    names: gains.map(({ feature }) => feature),
    sizes: gains.map(({ totalGain }) => totalGain / total),
    format: percent,
  };
}

/** The longest few, longest first. */
export function barChart({ names, sizes, format }: Bars, width: number): Plot.PlotOptions {
  const top = largest(sizes, MOST_BARS);
  return barsInOrder(
    { names: top.map((i) => names[i]), sizes: top.map((i) => sizes[i]), format },
    width,
  );
}

/** Those below zero point left, in red. A bar's figure is to its right. */
export function barsInOrder(
  { names, endings, sizes, format }: Bars,
  width: number,
): Plot.PlotOptions {
  const { middles, bottom, left, labels } = namedRows(names, width, BAR_HEIGHT, endings);
  const figures = sizes.map((size) => format(size));
  const at = (offset: number): number[] => middles.map((middle) => middle + offset);
  const [low, high] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
  return {
    width,
    height: bottom,
    margin: 0,
    marginLeft: left,
    marginRight: Math.ceil(6 + Math.max(0, ...figures.map(widthOf))),
    x: { axis: null, domain: [low, low < high ? high : 1] },
    y: IN_PIXELS,
    ariaLabel: printable(
      names.map((name, i) => `${name}${endings?.[i] ?? ""}: ${figures[i]}`).join("; "),
    ),
    marks: [
      labels,
      Plot.rect(sizes, {
        x1: 0,
        x2: sizes,
        y1: at(-BAR_HEIGHT / 2),
        y2: at(BAR_HEIGHT / 2),
        fill: (size: number) => (size < 0 ? COLOURS.red : COLOURS.blue),
      }),
      Plot.text(figures, {
        className: "figures",
        x: sizes.map((size) => Math.max(0, size)),
        y: middles,
        text: figures,
        textAnchor: "start",
        dx: 4,
      }),
    ],
  };
}
