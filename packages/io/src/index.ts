export { readModel, writeModel } from "./model-file.js";
export { type ReadOptions, readTable } from "./read-table.js";
export { writeAtomically } from "./write-file.js";
