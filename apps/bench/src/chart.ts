// The figure in docs/performance.md.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Benchmark } from "./report.js";

const TITLES: Readonly<Record<string, string>> = {
  gbt: "gbt",
  xgboost: "XGBoost",
  lightgbm: "LightGBM",
};
const COLOURS = ["#1f6fb2", "#b0b0b0", "#d9c49a"];
const ROW_PIXELS = 62;

/** The faster peer's time ÷ gbt's. */
export function leadOf({ results }: Benchmark): number {
  return Math.min(
    ...results.flatMap(({ library, ratios }) =>
      library !== "gbt" && ratios ? [ratios.seconds] : [],
    ),
  );
}

/** Each library's time on each shape, as a share of the slowest's, in SVG. */
export function chartOf(benchmarks: readonly Benchmark[]): string {
  const bars = benchmarks.flatMap(({ name, results }) => {
    const slowest = Math.max(...results.map(({ seconds }) => seconds));
    return results.map(({ library, seconds }) => ({
      name,
      library: TITLES[library] ?? library,
      share: seconds / slowest,
      label: `${seconds.toPrecision(3)} s`,
    }));
  });
  const place = { x: "share", y: "library", fy: "name" };
  const domain = Object.values(TITLES);
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ...{
      width: 720,
      height: 30 + ROW_PIXELS * benchmarks.length,
      marginLeft: 90,
      marginRight: 130,
      marginBottom: 10,
    },
    style: { background: "white", color: "black", fontSize: "12px" },
    ariaLabel: "Training time by shape and library. Shorter is faster.",
    x: { axis: null },
    y: { domain, axis: null },
    fy: { domain: benchmarks.map(({ name }) => name), label: null, axis: "left", padding: 0.2 },
    color: { domain, range: COLOURS },
    marks: [
      Plot.barX(bars, { ...place, fill: "library" }),
      Plot.text(bars, {
        ...place,
        text: (bar) => `${bar.library} ${bar.label}`,
        textAnchor: "start",
        dx: 6,
      }),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML}\n`;
}
