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
  type Data,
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
export {
  type CrossValidateOptions,
  crossValidate,
  type FitOptions,
  type FitSummary,
  fit,
  type TuneOptions,
  tune,
} from "./held-out/fit.js";
export { readModel } from "./model-files.js";
export { type MetricName, metricNames } from "./names/metrics.js";
export type { ObjectiveName } from "./names/objectives.js";
export { type ParameterInfo, parameters } from "./names/parameters.js";
export { type CompareOptions, compare } from "./scoring/compare.js";
export { evaluate, permutationImportance } from "./scoring/evaluate.js";
export type { EvaluateOptions } from "./scoring/options.js";
export { type ReportOptions, report } from "./scoring/report.js";
export { checkOptions, type TrainOptions } from "./training/options.js";
export { train } from "./training/train.js";
