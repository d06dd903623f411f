// Shared among the gbt packages, which always have one version. Not for applications.
export { assessorOf } from "./assessment/assessor.js";
export { compareByName } from "./comparison/compare.js";
export { boostExpanded } from "./derived/boost-expanded.js";
export { evaluateByName } from "./evaluation/evaluate.js";
export {
  type NamedScoringOptions,
  namedScoringOptions,
} from "./evaluation/metric-choice.js";
export { lossOnChangedRows } from "./evaluation/scored-data.js";
export {
  crossValidateData,
  type FitDataOptions,
  type FitDataSummary,
  fitData,
  searchData,
} from "./tasks/operations.js";
export { type TaskSummary, TRAINING_ONLY } from "./tasks/plan.js";
export type { Trainer } from "./tasks/trainer.js";
export { FOLD_THREADS } from "./training/pool.js";
export { serveFolds, type WorkerStart } from "./training/remote-worker.js";
