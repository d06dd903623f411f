export { ArenaBuffer } from "./arena-buffer.js";
export { localCollectives } from "./contract/local-collective.js";
export { type ContractOptions, type ContractTest, splitFinderContract } from "./contract/suite.js";
export { categoryParameters } from "./parameters.js";
