import { curvePlot } from "@gbt/explain/plots";
import type { Progress } from "../engine/engine.js";
import { counted, figure } from "../wording.js";
import { Chart } from "./chart.js";
import { byId } from "./dom.js";

const chart = new Chart(byId("curve"));

export function showCurve({ curve, metric, score }: Progress): void {
  const news = `${metric} on held-out rows: ${figure(score)} at best, in ${counted(curve.length, "round")}`;
  const learning = byId("learning");
  byId("progress").textContent = news;
  chart.show(`Learning curve of ${news}`, (width) => curvePlot(curve, { width }));
  if (!learning.hidden) return;
  learning.hidden = false;
  learning.scrollIntoView({ block: "nearest" });
}

export function hideCurve(): void {
  byId("learning").hidden = true;
  chart.clear();
}
