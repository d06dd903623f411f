export { outputNames } from "@gbt/model";
export { shapBatches } from "./batches.js";
export { type ColumnDrift, type Drift, type DriftOptions, drift } from "./drift/drift.js";
export { profileOf } from "./drift/profile.js";
export { featureImportance, type Importance } from "./importance.js";
export {
  type DependencePoint,
  type PartialDependenceOptions,
  partialDependence,
} from "./partial-dependence.js";
export { type Reason, type ReasonOptions, topReasons } from "./reasons.js";
export { type ShapOptions, shapInteractions, shapValues } from "./shap.js";
export { type TreeViewOptions, treeToSvg, treeToText } from "./tree-views.js";
export { marginName } from "./wording.js";
