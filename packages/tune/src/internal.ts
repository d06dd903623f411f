// Shared among the gbt packages, which always have one version. Not for applications.
export { findingOf } from "./checks/findings.js";
export { numericIdentifiers } from "./checks/identifiers.js";
export { rowsToRank } from "./checks/ranking.js";
export { seenBy } from "./checks/seen-rows.js";
export { usedRows } from "./columns.js";
export { compareWith, requestsOf } from "./comparison/compare.js";
export { type Both, both } from "./comparison/paired.js";
export { decisionOptions, decisionsOf } from "./decisions/decide.js";
export type { HeldOutPredictions } from "./decisions/held-out-predictions.js";
export { evaluateWith } from "./evaluation/evaluate.js";
export {
  decisionOf,
  labelOptions,
  type ScoringOptions,
  scoringOptions,
} from "./evaluation/options.js";
export { inGroups, type Shape } from "./evaluation/predicted.js";
export type { By } from "./evaluation/segments.js";
export { foldParameters } from "./folds/folds.js";
export { searchParameters } from "./search.js";
export { checkOneDivision, heldOutOptions, type KitOptions } from "./setup.js";
export { type Placement, withMarginsOf } from "./start-margins.js";
export { hasSettings } from "./starting-model.js";
export { timeParameters } from "./time-limit.js";
export { FOLD_THREADS } from "./workers/pool.js";
export { serveFolds, type WorkerStart } from "./workers/remote-worker.js";
