export type { ExportOptions } from "./exporting/options.js";
export { type ImportOptions, importModel } from "./import-model.js";
export { type OnnxOptions, toOnnx } from "./onnx/write.js";
export { type SqlOptions, toSql } from "./sql/write.js";
export { type TypeScriptOptions, toTypeScript } from "./typescript/write.js";
export { toTypes } from "./typescript/write-types.js";
export { toXGBoost } from "./xgboost/write.js";
