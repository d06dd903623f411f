export { type Cell, categoryCode } from "./cells/cells.js";
export type { Content } from "./cells/contents.js";
export { loadModel } from "./file/load.js";
export { saveModel, saveModelLines } from "./file/save.js";
export { checkModel, Model, type PredictOptions, type RowOptions, type Strict } from "./model.js";
export type { ModelTypes, Prediction } from "./model-types.js";
export { type Rounds, treesIn } from "./outputs.js";
export type { RowInputs } from "./rows/derive.js";
export { readRow } from "./rows/read-row.js";
export type { Row } from "./rows/row.js";
export {
  type ColumnProfile,
  type Derivation,
  type Interval,
  type LearningCurve,
  type ModelParts,
  needsFloat64,
  type Output,
  OWN_RULES,
  type Profile,
  type Rules,
  type Tree,
} from "./types.js";
export { describeDerivation, featuresOf, type TreeFeature } from "./views/features.js";
export { outputFromMargins, outputNames, outputWidth } from "./views/outputs.js";
