// Shared among the gbt packages, which always have one version. Not for applications.

export { dropsTrees } from "./ensemble/dropout.js";
export { openCheckpoint } from "./plan/checkpoint-store.js";
export { runOptions } from "./plan/options.js";
export { checkNotEmpty, oneClass, sameLabels } from "./rows/check-rows.js";
export { checkScale } from "./rows/check-support.js";
export {
  classFactors,
  namedPositiveClass,
  positiveClassOf,
  timesClassFactors,
} from "./rows/classes.js";
export { isTinyWeight } from "./rows/weight-unit.js";
export { asLoss } from "./scoring/monitor.js";
export { Scorer } from "./scoring/scorer.js";
export { ABSENT_PARAMETERS, refuseAbsentParameter } from "./settings/absent-parameters.js";
export { checkMetrics, checkObjectiveShape, sideOf } from "./settings/check-plugins.js";
export { classWeightText } from "./settings/class-weight-text.js";
export { Constraints } from "./settings/constraints.js";
export { boosterParameters, optionalParameters, PENALTIES } from "./settings/parameters.js";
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
