export type { Cell } from "./cells.js";
export { loadModel } from "./load.js";
export type { Model, PredictOptions, RowOptions, Strict } from "./model.js";
export type { ModelTypes, Prediction } from "./model-types.js";
export type { Rounds } from "./outputs.js";
export type { Row } from "./row.js";
export { saveModel, saveModelLines } from "./save.js";
export type { Derivation, Interval, LearningCurve, Output, Tree } from "./types.js";
