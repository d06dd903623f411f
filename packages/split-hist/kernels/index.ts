// AssemblyScript. Every export takes the calling thread's scratch area first; other pointers are
// addresses in the arena. src/layout.ts describes the records.
export { binRows } from "./bins/binning";
export { copyRows } from "./bins/row-copy";
export { quantileCuts } from "./cuts/quantiles";
export { surveyRows, takeRows } from "./cuts/survey";
export { addHistograms, buildHistograms } from "./nodes/histogram";
export { addLeaves, partitionRows, resetRows } from "./nodes/rows";
export { buildAndSearch, findSplits } from "./nodes/search";
export { searchColumns, sparseQuantileCuts } from "./sparse/search";
export { copyCodes, joinCodes } from "./whole-trees/codes";
export { growTrees } from "./whole-trees/grow";
export { growSharedTree } from "./whole-trees/shared-tree";
