// Shared among the gbt packages, which always have one version. Not for applications.
export { relearned, STEP_NAMES, stepNames } from "./derive.js";
export { withDigitsOf } from "./digits.js";
export { classesUnder, MOST_TARGETS } from "./examples.js";
export { FEW_LEVELS } from "./steps/categories.js";
