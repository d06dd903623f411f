export { loadModel } from "./load.js";
export type { Model, Prediction, PredictOptions, RowOptions } from "./model.js";
export type { Rounds } from "./outputs.js";
export type { Cell, Row } from "./row.js";
export { saveModel } from "./save.js";
export type { LearningCurve, Output, Tree } from "./types.js";
