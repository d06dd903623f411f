export type { Cell } from "./cells.js";
export { loadModel } from "./load.js";
export { checkModel, Model, type PredictOptions, type RowOptions, type Strict } from "./model.js";
export type { ModelTypes, Prediction } from "./model-types.js";
export { outputNames } from "./output-names.js";
export { type Rounds, treesIn } from "./outputs.js";
export type { Row } from "./row.js";
export { saveModel, saveModelLines } from "./save.js";
export {
  type Derivation,
  type Interval,
  type LearningCurve,
  type ModelParts,
  type Output,
  OWN_RULES,
  type Rules,
  type Tree,
} from "./types.js";
