export { type ContractOptions, type ContractTest, splitFinderContract } from "./contract/index.js";
export { localCollectives } from "./contract/local-collective.js";
