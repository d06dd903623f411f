// A strip of dots for each of several names, along one axis of SHAP values.
import * as Plot from "@observablehq/plot";
import { axisAcross } from "../../../plots/axes.js";
import { IN_PIXELS, namedRows } from "../../../plots/names.js";
import { COLOURS } from "../../../plots/style.js";
import { cloud, type Dot } from "../../page/dots.js";
import { jitter } from "../../page/sample.js";
import { CHART_WIDTH } from "../../page/style.js";

const STRIP_HEIGHT = 22;
/** Dots spread as far as they are crowded, within so many parts of the axis. */
const BINS = 50;

export interface Strip {
  readonly name: string;
  readonly values: readonly number[];
  /** Of each dot. Default: blue. */
  readonly colours?: readonly string[];
}

export function stripChart(strips: readonly Strip[]): Plot.PlotOptions {
  const all = [0, ...strips.flatMap(({ values }) => values)];
  const binWidth = (Math.max(...all) - Math.min(...all)) / BINS || 1;
  const names = strips.map(({ name }) => name);
  const across = (left: number): Plot.PlotOptions =>
    axisAcross({ values: all, title: "SHAP value" }, CHART_WIDTH, left);
  // Names above the strips start where the axis does.
  const room = CHART_WIDTH - (across(0).marginLeft as number);
  const { middles, bottom, left, labels } = namedRows(names, room, STRIP_HEIGHT);
  const frame = across(left);
  const dots = strips.flatMap(({ values, colours }, strip) => {
    const bins = values.map((value) => Math.round(value / binWidth));
    const crowds = new Map<number, number>();
    for (const bin of bins) crowds.set(bin, (crowds.get(bin) ?? 0) + 1);
    const most = Math.max(...crowds.values());
    return values.map((x, row): Dot => {
      const spread = Math.sqrt((crowds.get(bins[row]) as number) / most);
      const y = middles[strip] + (STRIP_HEIGHT / 2 - 2) * spread * jitter(row);
      return [x, y, colours?.[row]];
    });
  });
  const at = (offset: number): number[] => middles.map((middle) => middle + offset);
  return {
    ...frame,
    height: bottom + (frame.marginBottom as number),
    marginTop: 0,
    y: IN_PIXELS,
    marks: [
      labels,
      Plot.ruleY(middles, { strokeOpacity: 0.1 }),
      Plot.ruleX(middles, {
        x: middles.map(() => 0),
        y1: at(-STRIP_HEIGHT / 2),
        y2: at(STRIP_HEIGHT / 2),
        stroke: COLOURS.grey,
      }),
      cloud(dots, { size: 3.4, opacity: 0.7 }),
    ],
  };
}
