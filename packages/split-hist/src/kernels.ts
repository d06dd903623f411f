import type { Kernel } from "@gbt/core/internal";
import { wasm } from "./generated/wasm.js";

const kernel = (name: string): Kernel => ({ wasm, name });

export const kernels = {
  surveyRows: kernel("surveyRows"),
  takeRows: kernel("takeRows"),
  quantileCuts: kernel("quantileCuts"),
  sparseQuantileCuts: kernel("sparseQuantileCuts"),
  searchColumns: kernel("searchColumns"),
  binRows: kernel("binRows"),
  copyRows: kernel("copyRows"),
  resetRows: kernel("resetRows"),
  partitionRows: kernel("partitionRows"),
  addLeaves: kernel("addLeaves"),
  buildHistograms: kernel("buildHistograms"),
  addHistograms: kernel("addHistograms"),
  buildAndSearch: kernel("buildAndSearch"),
  findSplits: kernel("findSplits"),
};

/** Rough nanoseconds per unit of work. They decide only how work is divided, never its result. */
export const COST = {
  surveyValue: 2,
  sortValue: 25,
  binValue: 8,
  copyCell: 2,
  resetRow: 0.1,
  routeRow: 2,
  gatherRow: 3,
  accumulate: 0.6,
  addEntry: 1,
  searchEntry: 4,
};
