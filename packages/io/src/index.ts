export { readModel, writeModel } from "./model-file.js";
export { type ReadOptions, readBatches, readTable } from "./read-table.js";
export { writeAtomically } from "./write-file.js";
