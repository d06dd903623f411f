export {
  type CrossValidation,
  crossValidate,
  type HeldOutOptions,
  type LearnerOptions,
  type Progress,
} from "./cross-validate.js";
export { type FitSummary, fitModel } from "./fit.js";
export type { Learner } from "./lane.js";
export { type SearchOptions, type SearchResult, search } from "./search.js";
export type { HeldOutScore } from "./trial.js";
