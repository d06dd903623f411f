// Shared among the gbt packages, which always have one version. Not for applications.
export { writeCategorySides } from "./category-sides.js";
export { midpoint } from "./columns/midpoint.js";
export { ColumnSearch } from "./columns/search.js";
export { SortedColumns } from "./columns/sorted-columns.js";
export { FeatureMasks } from "./feature-masks.js";
export type { CategorySettings } from "./parameters.js";
export { ENTRY_BYTES } from "./scoring/layout.js";
export { Scoring } from "./scoring/scoring.js";
export { SCAN_OPTIONS } from "./scoring/supports.js";
