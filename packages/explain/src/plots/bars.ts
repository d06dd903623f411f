import * as Plot from "@observablehq/plot";
import type { Importance } from "../importance.js";
import { COLOURS, LETTER_WIDTH, nameAxis } from "./style.js";

export const MOST_BARS = 15;
const BAR_HEIGHT = 22;

export interface Bars {
  readonly names: readonly string[];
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
    format: (share) => `${(100 * share).toFixed(1)}%`,
  };
}

/** The longest few, longest first. */
export function barChart({ names, sizes, format }: Bars, letters?: number): Plot.PlotOptions {
  const top = largest(sizes, MOST_BARS);
  return barsInOrder(
    { names: top.map((i) => names[i]), sizes: top.map((i) => sizes[i]), format },
    letters,
  );
}

/** Those below zero point left, in red. A bar's figure is to its right. */
export function barsInOrder({ names, sizes, format }: Bars, letters?: number): Plot.PlotOptions {
  const { scale, room } = nameAxis(names, letters);
  const y = (_: number, rank: number): number => rank;
  const fill = (size: number): string => (size < 0 ? COLOURS.red : COLOURS.blue);
  const x = (size: number): number => Math.max(0, size);
  return {
    ...{
      height: BAR_HEIGHT * sizes.length + 12,
      marginLeft: room,
      marginRight: Math.max(
        56,
        ...sizes.map((size) => 12 + 1.1 * LETTER_WIDTH * format(size).length),
      ),
      marginTop: 6,
      marginBottom: 6,
    },
    x: { axis: null },
    y: scale,
    marks: [
      Plot.barX(sizes, { x: (size: number) => size, y, fill }),
      Plot.text(sizes, { x, y, text: (size: number) => format(size), textAnchor: "start", dx: 4 }),
    ],
  };
}
