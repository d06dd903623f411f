export { auc } from "./auc.js";
export { error, logloss, merror, mlogloss } from "./classification.js";
export { mae, rmse } from "./regression.js";
