// Behind its own subpath, because the plotting library takes a while to load.
export type { Curve } from "../plots/curves.js";
export type { ReportFacts, Score, Scored } from "./facts.js";
export { renderReport } from "./render.js";
