export type { RoundReport } from "@gbt/booster";
export {
  type ClassLabel,
  type ErrorCode,
  GbtError,
  type Metric,
  type Objective,
  type Schema,
} from "@gbt/core";
export {
  type Csr,
  type CsrOptions,
  type DenseOptions,
  DMatrix,
  type Table,
  type TableOptions,
} from "@gbt/dmatrix";
export { readModel, readTable, writeModel } from "@gbt/io";
export {
  loadModel,
  type Model,
  type Output,
  type Prediction,
  type PredictOptions,
  type Rounds,
  type Row,
  saveModel,
  type Tree,
} from "@gbt/model";
export { checkObjective, defineObjective } from "@gbt/objectives";
export { type PredictMatrixOptions, predictMatrix } from "@gbt/predict";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { type MetricName, metricNames } from "./metrics.js";
export type { ObjectiveName } from "./objectives.js";
export { type ParameterInfo, parameters } from "./parameters.js";
export { checkOptions, type Data, type TrainOptions, train } from "./train.js";
