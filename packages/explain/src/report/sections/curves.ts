import { type Curve, curveChart } from "../../plots/curves.js";
import { chart, KEYS, LOW, legend, type Section, section } from "../page/page.js";

export function curvesSection(curves: readonly Curve[], bestRound: number | undefined): Section[] {
  const sets = [...new Set(curves.map(({ data }) => data))];
  const best = bestRound === undefined ? [] : [bestRound];
  const charts = [...new Set(curves.map(({ metric }) => metric))].map((metric) => {
    const own = curves.filter((curve) => curve.metric === metric);
    return chart(
      `${metric} by round`,
      curveChart(
        own.map(({ points, data }) => [points, sets.indexOf(data)]),
        bestRound,
        LOW,
      ),
      legend([
        ...own.map(({ data }) => [data, KEYS.series(sets.indexOf(data))] as const),
        ...best.map((round) => [`best round, ${round}`, KEYS.guide()] as const),
      ]),
    );
  });
  const lead =
    "The score as rounds of trees are added. Where it levels off on held-out rows, more would not help.";
  return charts.length === 0 ? [] : [section("Learning curves", lead, charts)];
}
