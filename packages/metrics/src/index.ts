export { auc, aucpr, concordance } from "./auc.js";
export { brier, logloss, mlogloss } from "./classification.js";
export { accuracy, classPrecision, error, errorAt, f1, merror, recall } from "./decisions.js";
export { bias, coverage, ofOutput, wape } from "./forecasts.js";
export { gammaDeviance, gammaNloglik, poissonNloglik, tweedieNloglik } from "./likelihoods.js";
export { averagePrecision, mrr, ndcg, precision, recallAt } from "./ranking.js";
export { expectileLoss, mae, mape, mphe, quantileLoss, r2, rmse, rmsle } from "./regression.js";
export { aftNloglik, coxNloglik, intervalAccuracy } from "./survival.js";
