export { auc, aucpr } from "./auc.js";
export { error, errorAt, logloss, merror, mlogloss } from "./classification.js";
export { gammaDeviance, gammaNloglik, poissonNloglik, tweedieNloglik } from "./likelihoods.js";
export { averagePrecision, ndcg, precision } from "./ranking.js";
export { expectileLoss, mae, mape, mphe, quantileLoss, rmse, rmsle } from "./regression.js";
export { aftNloglik, coxNloglik, intervalAccuracy } from "./survival.js";
