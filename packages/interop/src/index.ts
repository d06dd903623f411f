export type { ExportOptions } from "./export-options.js";
export { importModel } from "./import-model.js";
export { toTypeScript } from "./typescript/write.js";
export { toXGBoost } from "./xgboost/write.js";
