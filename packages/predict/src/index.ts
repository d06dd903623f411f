export type { EncodedRows, ResultArray } from "./encoded-rows.js";
export { predictionNames } from "./names.js";
export { type PredictMatrixOptions, predictBatches, predictMatrix } from "./predict-matrix.js";
export { Predictor, type PredictorOptions } from "./predictor.js";
