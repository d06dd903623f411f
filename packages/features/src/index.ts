export {
  type DerivedFeatures,
  type DeriveOptions,
  deriveFeatures,
  type StepName,
} from "./derive.js";
