// Shared among the gbt packages, which always have one version. Not for applications.

export { ABSENT_PARAMETERS, refuseAbsentParameter } from "./absent-parameters.js";
export { checkMetrics, checkObjectiveShape, sideOf } from "./check-plugins.js";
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
export { asLoss } from "./monitor.js";
export { runOptions } from "./options.js";
export { boosterParameters, optionalParameters, PENALTIES } from "./parameters.js";
export { Scorer } from "./score.js";
export {
  extendedData,
  newColumns,
  refuseNewColumns,
  remarkOnExtension,
} from "./starting-model/extend.js";
export { checkRules, inheritedDecision, inheritedSettings } from "./starting-model/inherit.js";
export { addedTrees, joined, withoutRepeats } from "./starting-model/join.js";
export { keptModel, roundsOf } from "./starting-model/kept.js";
export { widened, withListedLevels } from "./starting-model/widen.js";
export { isTinyWeight } from "./weight-unit.js";
