export { type ContractOptions, type ContractTest, splitFinderContract } from "./contract/index.js";
