export { outputNames } from "@gbt/model";
export { type ColumnDrift, type Drift, type DriftOptions, drift } from "./drift/drift.js";
export { profileOf } from "./drift/profile.js";
export { featureImportance, type Importance } from "./effects/importance.js";
export {
  type DependencePoint,
  type PartialDependenceOptions,
  partialDependence,
} from "./effects/partial-dependence.js";
export { marginName } from "./format/margins.js";
export { shapBatches } from "./shap/batches.js";
export { type Reason, type ReasonOptions, topReasons } from "./shap/reasons.js";
export { type ShapOptions, shapInteractions, shapValues } from "./shap/shap.js";
export type { TreeViewOptions } from "./trees/outline.js";
export { treeToSvg } from "./trees/svg.js";
export { treeToText } from "./trees/text.js";
