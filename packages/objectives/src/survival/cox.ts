import { ascendingOrder, exp, type Objective } from "@gbt/core";
import { riskSetSums } from "@gbt/metrics/internal";

/**
 * The negative log partial likelihood of proportional hazards. A label is a time: positive for an
 * event, and negative if the row was censored then. Predicts the hazard ratio.
 */
export const cox: Objective = {
  name: "survival:cox",
  task: "survival",
  metric: "cox-nloglik",
  link: "exp",
  scope: "all",
  baseScore: "newton",
  gradients({ margins, labels }, { grad, hess }) {
    const times = labels.map(Math.abs);
    const order = ascendingOrder(times);
    const risks = Float64Array.from(margins, exp);
    const ahead = riskSetSums(times, order, risks);
    let hazard = 0;
    let squares = 0;
    for (const row of order) {
      const event = labels[row] > 0 ? 1 : 0;
      hazard += event / ahead[row];
      squares += event / (ahead[row] * ahead[row]);
      grad[row] = risks[row] * hazard - event;
      hess[row] = risks[row] * (hazard - risks[row] * squares);
    }
  },
};
