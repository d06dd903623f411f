// Shared among the gbt packages, which always have one version. Not for applications.

export { numericIdentifiers } from "./checks/identifiers.js";
export { rowsToRank } from "./checks/ranking.js";
export { seenBy } from "./checks/seen-rows.js";
export { compareWith, predictorsOf } from "./comparison/compare.js";
export { mapPair, type Pair } from "./comparison/paired.js";
export { decisionOptions, decisionsOf } from "./decisions/decide.js";
export { DerivationPlan } from "./derived/derivation.js";
export { dividesFreely } from "./derived/settings.js";
export { evaluateWith } from "./evaluation/evaluate.js";
export {
  labelOptions,
  type OutputShape,
  type ScoringOptions,
  scoringOptions,
  shapeOf,
} from "./evaluation/options.js";
export { inGroups } from "./evaluation/predicted.js";
export type { SegmentBy } from "./evaluation/segments.js";
export { findingOf } from "./findings.js";
export { foldParameters } from "./folds/folds.js";
export type { HeldOutPredictions } from "./held-out/predictions.js";
export { checkOneDivision, heldOutOptions, type KitOptions } from "./held-out/setup.js";
export { hasSettings } from "./held-out/starting-model.js";
export { usedRows } from "./rows/columns.js";
export { type Placement, withMarginsOf } from "./rows/margins.js";
export { searchParameters } from "./search/search.js";
export { timeParameters } from "./settings/time-limit.js";
export { FOLD_THREADS } from "./training/pool.js";
export { serveFolds, type WorkerStart } from "./training/remote-worker.js";
