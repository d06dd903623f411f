// Behind its own subpath, because the plotting library is large.
export {
  type Contribution,
  contributionPlot,
  curvePlot,
  importancePlot,
  type PlotOptions,
} from "./elements.js";
