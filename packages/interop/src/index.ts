export type { ExportOptions } from "./export-options.js";
export { type ImportOptions, importModel } from "./import-model.js";
export { toTypeScript } from "./typescript/write.js";
export { toXGBoost } from "./xgboost/write.js";
