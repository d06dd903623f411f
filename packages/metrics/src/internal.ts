// Shared among the gbt packages, which always have one version. Not for applications.
export * from "./definitions/dcg.js";
export * from "./definitions/label-rules.js";
export * from "./definitions/parameters.js";
export * from "./definitions/survival.js";
