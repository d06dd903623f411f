// Shared among the gbt packages, which always have one version. Not for applications.
export { type BinLayout, type BinnedFeature, layOutBins } from "./bins/bin-layout.js";
export { fillPages } from "./bins/fill-pages.js";
export { type Binning, binningOf, chooseCuts } from "./cuts/cuts.js";
export { type MovableCuts, prepareMovableCuts } from "./movable-cuts.js";
export type { BinRule, NodeHistogram, RowPasses } from "./nodes/row-passes.js";
export { HistSearch } from "./nodes/search.js";
export type { HistSettings } from "./parameters.js";
export { WHOLE_TREES } from "./whole-trees/estimates.js";
