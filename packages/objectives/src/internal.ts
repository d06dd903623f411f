// Shared among the gbt packages, which always have one version. Not for applications.
export { pairParameters } from "./ranking/lambda-mart.js";
