// Shared among the gbt packages, which always have one version. Not for applications.
export { readIfThere } from "./model-file.js";
export { memoryLimit, storageOptions } from "./storage.js";
