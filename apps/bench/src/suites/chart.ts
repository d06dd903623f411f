// The figures in docs/performance.md.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Benchmark } from "../measuring/report.js";
import type { Curves, TimeToLoss } from "./time-to-loss.js";

const TITLES: Readonly<Record<string, string>> = {
  gbt: "gbt",
  xgboost: "XGBoost",
  lightgbm: "LightGBM",
};
const COLOURS = ["#1f6fb2", "#b0b0b0", "#d9c49a"];
const ROW_PIXELS = 62;
const STYLE = { background: "white", color: "black", fontSize: "12px" };
/** A line needs a darker colour than a bar. */
const LINE_COLOURS = [COLOURS[0], "#9a7420"];
const PANEL = { width: 360, height: 250, across: 2 };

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
    width: 720,
    height: 30 + ROW_PIXELS * benchmarks.length,
    marginLeft: 90,
    marginRight: 130,
    marginBottom: 10,
    style: STYLE,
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

/** Held-out loss against seconds, in SVG, with a panel for each shape. */
export function curvesChartOf({ shapes }: TimeToLoss): string {
  const { width, height, across } = PANEL;
  const panels = shapes.map((curves, i) => {
    const svg = panelOf(curves);
    svg.setAttribute("x", String(width * (i % across)));
    svg.setAttribute("y", String(height * Math.floor(i / across)));
    return svg.outerHTML;
  });
  const size = `width="${width * across}" height="${height * Math.ceil(shapes.length / across)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} style="background: white">${panels.join("")}</svg>\n`;
}

function panelOf({ name, metric, gbt, lightgbm }: Curves): Element {
  const domain = [TITLES.gbt, TITLES.lightgbm];
  const lines = [gbt, lightgbm].map((own, i) =>
    own.map((point) => ({ ...point, library: domain[i] })),
  );
  const last = lightgbm[lightgbm.length - 1];
  const place = { x: "seconds", y: "loss" };
  const named = {
    ...place,
    text: "library",
    fill: "library",
    fontWeight: "bold",
    textAnchor: "start" as const,
    dx: 8,
  };
  return Plot.plot({
    document: parseHTML("<html></html>").document,
    width: PANEL.width,
    height: PANEL.height,
    marginTop: 35,
    marginLeft: 55,
    marginBottom: 40,
    style: STYLE,
    ariaLabel: `Held-out loss against seconds on ${name}. Lower and further left is better.`,
    x: { label: "seconds", zero: true, ticks: 6 },
    y: { label: `${name}: ${metric}`, labelArrow: false, nice: true, ticks: 5 },
    color: { domain, range: LINE_COLOURS },
    marks: [
      // LightGBM's last loss, and a third of its time.
      Plot.ruleY([last.loss], { stroke: COLOURS[1], strokeDasharray: "3 3" }),
      Plot.ruleX([last.seconds / 3], { stroke: COLOURS[1], strokeDasharray: "3 3" }),
      Plot.line(lines.flat(), { ...place, stroke: "library", marker: "circle" }),
      Plot.text(lines[0].slice(0, 1), { ...named, textAnchor: "end", dx: -7 }),
      Plot.text(lines[1].slice(0, 1), named),
    ],
  });
}
