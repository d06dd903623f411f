import * as Plot from "@observablehq/plot";
import { axes, type Size } from "./axes.js";
import { DASHES, GUIDE, SERIES } from "./style.js";

export interface Curve {
  readonly data: string;
  readonly metric: string;
  readonly points: readonly (readonly [round: number, score: number])[];
}

/** A line in the colour and dashes of that series. */
export function seriesLine(points: readonly (readonly number[])[], series: number): Plot.Markish {
  return Plot.line(points, {
    stroke: SERIES[series % SERIES.length],
    strokeDasharray: DASHES[series % DASHES.length],
    strokeWidth: 2,
    marker: points.length === 1 && "dot",
  });
}

export function curveChart(
  lines: readonly (readonly [points: Curve["points"], series: number])[],
  bestRound: number | undefined,
  size: Size,
): Plot.PlotOptions {
  const all = lines.flatMap(([points]) => points);
  const best = bestRound === undefined ? [] : [bestRound];
  return {
    ...axes(
      { values: [...all.map(([round]) => round), ...best], whole: true, title: "round" },
      { values: all.map(([, score]) => score) },
      size,
    ),
    marks: [
      Plot.ruleX(best, GUIDE),
      ...lines.map(([points, series]) =>
        seriesLine(
          points.filter(([, score]) => Number.isFinite(score)),
          series,
        ),
      ),
    ],
  };
}
