export type { RoundReport } from "@gbt/booster";
export { type ErrorCode, GbtError, type Metric, type Objective } from "@gbt/core";
export { type DenseOptions, DMatrix, type Table, type TableOptions } from "@gbt/dmatrix";
export { readModel, readTable, writeModel } from "@gbt/io";
export {
  loadModel,
  type Model,
  type Output,
  type Prediction,
  type Rounds,
  saveModel,
} from "@gbt/model";
export { type PredictMatrixOptions, predictMatrix } from "@gbt/predict";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { type MetricName, metricNames } from "./metrics.js";
export type { ObjectiveName } from "./objectives.js";
export { type ParameterInfo, parameters } from "./parameters.js";
export { checkOptions, type Data, type TrainOptions, train } from "./train.js";
