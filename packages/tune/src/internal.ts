// Shared among the gbt packages, which always have one version. Not for applications.
export { seenBy } from "./checks/seen-rows.js";
export { compareByName } from "./comparison/compare.js";
export { DerivationPlan } from "./derived/derivation.js";
export { evaluateByName } from "./evaluation/evaluate.js";
export {
  type NamedScoringOptions,
  namedScoringOptions,
  type UsualMetrics,
  withUsualSide,
} from "./evaluation/metric-choice.js";
export { labelOptions } from "./evaluation/options.js";
export { inGroups } from "./evaluation/predicted.js";
export { lossOnChangedRows, ScoredData } from "./evaluation/scored-data.js";
export type { HeldOutPredictions } from "./held-out/predictions.js";
export { usedRows } from "./rows/columns.js";
export {
  crossValidateData,
  type FitDataOptions,
  type FitDataSummary,
  fitData,
  searchData,
} from "./tasks/operations.js";
export { type HeldOutPlan, type TaskSummary, TRAINING_ONLY } from "./tasks/plan.js";
export type { Trainer } from "./tasks/trainer.js";
export { FOLD_THREADS } from "./training/pool.js";
export { serveFolds, type WorkerStart } from "./training/remote-worker.js";
