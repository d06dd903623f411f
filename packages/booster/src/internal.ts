// Shared among the gbt packages, which always have one version. Not for applications.

export { asLoss } from "@gbt/core";
export { extendedData, remarkOnExtension } from "@gbt/dmatrix/internal";
export { dropsTrees } from "./ensemble/dropout.js";
export { openCheckpoint } from "./plan/checkpoint-store.js";
export { runOptions } from "./plan/options.js";
export { checkNotEmpty, oneClass, sameLabels } from "./rows/check-rows.js";
export { checkScale } from "./rows/check-support.js";
export {
  classFactors,
  classWeigher,
  namedPositiveClass,
  positiveClassOf,
  timesClassFactors,
} from "./rows/classes.js";
export { keptData } from "./rows/kept-rows.js";
export { encodeLabels, type LabelTraits, labelsIn } from "./rows/objective-labels.js";
export {
  checkSideColumns,
  type SideOptions,
  sideColumnsOf,
  withSideColumns,
} from "./rows/side-columns.js";
export { readRowsToTrain } from "./rows/training-rows.js";
export { isTinyWeight } from "./rows/weight-unit.js";
export { Scorer } from "./scoring/scorer.js";
export { ABSENT_PARAMETERS, refuseAbsentParameter } from "./settings/absent-parameters.js";
export { checkMetrics, checkObjectiveShape, sideOf } from "./settings/check-plugins.js";
export { classWeightText } from "./settings/class-weight-text.js";
export { Constraints } from "./settings/constraints.js";
export { boosterParameters, optionalParameters, PENALTIES } from "./settings/parameters.js";
export { checkRules, inheritedDecision, inheritedSettings } from "./starting-model/inherit.js";
export {
  addedTrees,
  appendModel,
  withAddedRounds,
  withAddedRounds as joined,
  withoutRepeats,
} from "./starting-model/join.js";
export { keptModel, roundsOf } from "./starting-model/kept.js";
export { dataToContinue, extendedModel, startingModelFor } from "./starting-model/starting-data.js";
export { withExtendedSchema as widened, withListedLevels } from "./starting-model/widen.js";
