// Shared among the gbt packages, which always have one version. Not for applications.
export { dropsTrees } from "./ensemble/dropout.js";
export { checkWithoutData } from "./plan/check-settings.js";
export { openCheckpoint } from "./plan/checkpoint-store.js";
export { runOptions } from "./plan/options.js";
export { checkNotEmpty, oneClass, sameLabels } from "./rows/check-rows.js";
export { checkScale } from "./rows/check-support.js";
export { classWeigher, namedPositiveClass, positiveClassOf } from "./rows/classes.js";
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
export { ABSENT_PARAMETERS, refuseAbsentParameter } from "./settings/absent-parameters.js";
export { checkMetrics, checkObjectiveShape, sideOf } from "./settings/check-plugins.js";
export { Constraints } from "./settings/constraints.js";
export { optionalParameters, PENALTIES } from "./settings/parameters.js";
export { inheritedSettings } from "./starting-model/inherit.js";
export { addedTrees, appendModel, withAddedRounds } from "./starting-model/join.js";
export { keptModel, roundsOf } from "./starting-model/kept.js";
export { dataToContinue, startingModelFor } from "./starting-model/starting-data.js";
