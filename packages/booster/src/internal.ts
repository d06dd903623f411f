// Shared among the gbt packages, which always have one version. Not for applications.
export { checkNotEmpty, oneClass } from "./check-rows.js";
export { checkMetrics, checkObjective, runOptions } from "./options.js";
export { boosterParameters } from "./parameters.js";
export { Scorer } from "./score.js";
