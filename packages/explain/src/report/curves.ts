import { type Curve, curveChart } from "../plots/curves.js";
import { COLOURS, SERIES } from "../plots/style.js";
import { chart, legend, section, WIDTH } from "./page.js";

export function curvesSection(curves: readonly Curve[], bestRound: number | undefined): string {
  const sets = [...new Set(curves.map(({ data }) => data))];
  const colourOf = ({ data }: Curve): string => SERIES[sets.indexOf(data) % SERIES.length];
  const metrics = [...new Set(curves.map(({ metric }) => metric))];
  const charts = metrics.map((metric) => {
    const own = curves.filter((curve) => curve.metric === metric);
    const best = bestRound === undefined ? [] : [bestRound];
    return chart(
      metric,
      {
        ...curveChart(
          own.map((curve) => [curve.points, colourOf(curve)]),
          bestRound,
        ),
        width: metrics.length > 1 ? WIDTH.half : 2 * WIDTH.half,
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
