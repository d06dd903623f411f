// Shared among the gbt packages, which always have one version. Not for applications.

export { checkMetrics, checkObjectiveShape } from "./check-plugins.js";
export { checkNotEmpty, oneClass, sameLabels } from "./check-rows.js";
export { checkScale } from "./check-support.js";
export { openCheckpoint } from "./checkpoints.js";
export {
  classFactors,
  classWeightText,
  namedPositiveClass,
  positiveClassOf,
  timesClassFactors,
} from "./classes.js";
export { Constraints } from "./constraints.js";
export { dropsTrees } from "./dropout.js";
export { runOptions } from "./options.js";
export { boosterParameters, optionalParameters, PENALTIES } from "./parameters.js";
export { Scorer } from "./score.js";
export { isTinyWeight } from "./weight-unit.js";
