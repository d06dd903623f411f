import { exp, type Objective } from "@gbt/core";
import { logloss } from "@gbt/metrics";
import * as kernels from "../generated/kernels.js";
import { accelerated, MIN_HESSIAN } from "../shared/accelerated.js";

const { fround } = Math;

/** −y ln p − (1 − y) ln(1 − p), with p = σ(margin). Rounded at each step as in XGBoost. */
export const logistic: Objective = {
  name: "binary:logistic",
  link: "logistic",
  outputs: "perTarget",
  labels: logloss.labels,
  gradients: accelerated(
    kernels.logistic,
    ({ margins, labels }, { grad, hess }) => {
      for (let row = 0; row < labels.length; row++) {
        const p = fround(1 / fround(1 + fround(exp(-margins[row]))));
        grad[row] = p - labels[row];
        hess[row] = Math.max(fround(p * fround(1 - p)), MIN_HESSIAN);
      }
    },
    { formula: "logistic" },
  ),
};

/** The same loss, predicting the margin. As in XGBoost, it starts from the mean label, not its logit. */
export const logitRaw: Objective = {
  ...logistic,
  name: "binary:logitraw",
  task: "classification",
  metric: "logloss",
  link: "identity",
  baseScore: "mean",
};
