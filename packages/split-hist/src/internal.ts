// Shared among the gbt packages, which always have one version. Not for applications.
export { type BinLayout, type BinnedFeature, layOutBins } from "./bin-layout.js";
export { type BinnedRows, binRows } from "./binned-rows.js";
export { type Binning, binningOf, chooseCuts, quantileBins } from "./cuts.js";
export { fillPages } from "./fill-pages.js";
export { pagedSearch } from "./paged-rows.js";
export { type HistSettings, histParameters } from "./parameters.js";
export type { BinRule, NodeHistogram, RowPasses } from "./row-passes.js";
export { HistSearch } from "./search.js";
export { PAGES, searchAtCuts, suitsPages } from "./sparse.js";
export { WHOLE_TREES } from "./whole-trees/estimates.js";
