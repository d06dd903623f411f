// Shared among the gbt packages, which always have one version. Not for applications.
export { FeatureMasks, writeSides } from "./byte-tables.js";
export { ColumnSearch, type ShardTask } from "./column-search.js";
export { ENTRY_BYTES } from "./layout.js";
export { midpoint } from "./midpoint.js";
export { Notepad } from "./notepad.js";
export { type CategorySettings, categoryParameters } from "./parameters.js";
export { Scoring } from "./scoring.js";
export { SortedColumns } from "./sorted-columns.js";
export { SCAN_OPTIONS } from "./supports.js";
