export { writeAtomically } from "#host";
export { readModel, writeModel } from "./model-file.js";
export type { ReadOptions } from "./options.js";
export { csvField, keptNames, writtenCells } from "./output-cells.js";
export { listParts } from "./parts/list.js";
export { readBatches, readTable } from "./read-table.js";
export type { Source } from "./source.js";
export { type StorageOptions, withStorage } from "./storage.js";
export { type StreamOptions, streamFiles } from "./stream/files.js";
