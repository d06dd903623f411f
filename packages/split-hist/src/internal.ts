// Shared among the gbt packages, which always have one version. Not for applications.
export { type BinnedRows, binRows } from "./binned-rows.js";
export { type Binning, binningOf, quantileBins } from "./cuts.js";
export { histParameters } from "./parameters.js";
export { HistSearch } from "./search.js";
export { PAGES, searchAtCuts, suitsPages } from "./sparse.js";
