import * as Plot from "@observablehq/plot";
import { COLOURS, chart, legend, SERIES, section, WIDTH } from "./page.js";

export interface Curve {
  readonly data: string;
  readonly metric: string;
  readonly points: readonly (readonly [round: number, score: number])[];
}

export function curvesSection(curves: readonly Curve[], bestRound: number | undefined): string {
  const sets = [...new Set(curves.map(({ data }) => data))];
  const colourOf = ({ data }: Curve): string => SERIES[sets.indexOf(data) % SERIES.length];
  const metrics = [...new Set(curves.map(({ metric }) => metric))];
  const charts = metrics.map((metric) => {
    const own = curves.filter((curve) => curve.metric === metric);
    const marks = own.map((curve) => {
      const points = curve.points.filter(([, score]) => Number.isFinite(score));
      return Plot.line(points, {
        stroke: colourOf(curve),
        strokeWidth: 2,
        marker: points.length < 3,
      });
    });
    const best = bestRound === undefined ? [] : [bestRound];
    return chart(
      metric,
      {
        width: metrics.length > 1 ? WIDTH.half : 2 * WIDTH.half,
        height: 260,
        x: {
          label: "round",
          tickFormat: (round: number) => (Number.isInteger(round) ? String(round) : ""),
        },
        y: { grid: true, nice: true, label: null },
        marks: [Plot.ruleX(best, { stroke: COLOURS.grey, strokeDasharray: "4 3" }), ...marks],
      },
      legend([
        ...own.map((curve) => [curve.data, colourOf(curve)] as const),
        ...best.map((round) => [`best round, ${round}`, COLOURS.grey] as const),
      ]),
    );
  });
  return charts.length === 0
    ? ""
    : section(
        "Learning curves",
        "The score as rounds are added.",
        charts,
        metrics.length > 1 ? "halves" : "wide",
      );
}
