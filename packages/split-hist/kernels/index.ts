// AssemblyScript. Every export takes the calling thread's scratch area first; other pointers are
// addresses in the arena. src/layout.ts describes the records.
export { binRows } from "./binning";
export { searchColumns, sparseQuantileCuts } from "./columns";
export { addHistograms, buildHistograms } from "./histogram";
export { quantileCuts } from "./quantiles";
export { copyRows } from "./row-copy";
export { addLeaves, partitionRows, resetRows } from "./rows";
export { buildAndSearch, findSplits } from "./search";
export { surveyRows, takeRows } from "./survey";
export { copyCodes, joinCodes } from "./whole-trees/codes";
export { growTrees } from "./whole-trees/grow";
export { growTogether } from "./whole-trees/team";
