export type { Finding } from "./checks/findings.js";
export { type CrossValidation, crossValidate } from "./cross-validate.js";
export type { DecisionOptions } from "./decisions/decide.js";
export { type FitModelOptions, type FitSummary, fitModel } from "./fit.js";
export type { Learner, LearnerSettings } from "./learner.js";
export type { OutOfFoldPredictions } from "./out-of-fold.js";
export { type SearchOptions, type SearchResult, search } from "./search.js";
export type { HeldOutOptions, LearnerOptions, Progress } from "./setup.js";
export type { HeldOutScore } from "./trial.js";
