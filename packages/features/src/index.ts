export { type DerivedFeatures, type DeriveOptions, deriveFeatures } from "./derive.js";
export type { Step } from "./step.js";
export type { StepName } from "./steps/names.js";
