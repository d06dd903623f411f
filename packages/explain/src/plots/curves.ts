import * as Plot from "@observablehq/plot";
import { COLOURS, LETTER_WIDTH } from "./style.js";

export interface Curve {
  readonly data: string;
  readonly metric: string;
  readonly points: readonly (readonly [round: number, score: number])[];
}

export function curveChart(
  lines: readonly (readonly [points: Curve["points"], colour: string])[],
  bestRound: number | undefined,
): Plot.PlotOptions {
  const marks = lines.map(([all, stroke]) => {
    const points = all.filter(([, score]) => Number.isFinite(score));
    return Plot.line(points, { stroke, strokeWidth: 2, marker: points.length < 3 });
  });
  const best = bestRound === undefined ? [] : [bestRound];
  const highest = lines
    .flatMap(([points]) => points)
    .reduce(
      (most, [, score]) => (Number.isFinite(score) ? Math.max(most, Math.abs(score)) : most),
      0,
    );
  return {
    height: 260,
    marginLeft: Math.max(52, 16 + LETTER_WIDTH * Math.round(highest).toLocaleString("en").length),
    x: {
      label: "round",
      tickFormat: (round: number) => (Number.isInteger(round) ? String(round) : ""),
    },
    y: { grid: true, nice: true, label: null },
    marks: [Plot.ruleX(best, { stroke: COLOURS.grey, strokeDasharray: "4 3" }), ...marks],
  };
}
