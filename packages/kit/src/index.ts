export type { RoundReport } from "@gbt/booster";
export {
  type ClassLabel,
  type Collective,
  type ErrorCode,
  GbtError,
  type Metric,
  type Objective,
  type Schema,
  spellMessage,
  type Warning,
  type WarningCode,
} from "@gbt/core";
export {
  type Batches,
  type Csr,
  type CsrOptions,
  type DenseOptions,
  DMatrix,
  type Table,
  type TableOptions,
  type TableStream,
} from "@gbt/dmatrix";
export {
  type ColumnDrift,
  type Drift,
  type DriftOptions,
  drift,
  featureImportance,
  partialDependence,
  type Reason,
  type ReasonOptions,
  shapInteractions,
  shapValues,
  topReasons,
  treeToSvg,
  treeToText,
} from "@gbt/explain";
export {
  importModel as loadModel,
  toOnnx,
  toSql,
  toTypeScript,
  toTypes,
  toXGBoost,
} from "@gbt/interop";
export { type ReadOptions, readTable, type StreamOptions, streamFiles, writeModel } from "@gbt/io";
export {
  type Model,
  type ModelTypes,
  type Output,
  type Prediction,
  type PredictOptions,
  type Rounds,
  type Row,
  type Strict,
  saveModel,
  saveModelLines,
  type Tree,
} from "@gbt/model";
export { checkObjective, defineObjective } from "@gbt/objectives";
export { type PredictMatrixOptions, predictMatrix } from "@gbt/predict";
export { useKernels } from "@gbt/runtime";
export type { Comparison, Finding, OutOfFoldPredictions, SegmentedScores } from "@gbt/tune";
export { type CompareOptions, compare } from "./compare.js";
export type { Data } from "./data.js";
export { evaluate, permutationImportance } from "./evaluate.js";
export {
  type CrossValidateOptions,
  crossValidate,
  type FitOptions,
  type FitSummary,
  fit,
  type TuneOptions,
  tune,
} from "./held-out.js";
export { type MetricName, metricNames } from "./metrics.js";
export { readModel } from "./model-files.js";
export type { ObjectiveName } from "./objectives.js";
export { type ParameterInfo, parameters } from "./parameters.js";
export { type ReportOptions, report } from "./report.js";
export type { EvaluateOptions } from "./scoring.js";
export { checkOptions, type TrainOptions, train } from "./train.js";
