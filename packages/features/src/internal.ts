// Shared among the gbt packages, which always have one version. Not for applications.

export { DerivationPlan, dividesFreely, withParameters } from "./derivation-plan.js";
export { withDigitsOf } from "./digits.js";
export { MOST_TARGETS } from "./examples.js";
export { relearnDerivations } from "./relearn.js";
export { FEW_LEVELS } from "./steps/categories.js";
export { stepNames } from "./steps/names.js";
