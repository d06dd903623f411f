import type { WholeMetric } from "@gbt/core";
import { probabilityLabels } from "@gbt/core/internal";
import { ascendingOrder } from "./order.js";

/**
 * The area under the ROC curve: the chance that a positive row outscores a negative one, ties
 * counting half. With several classes, each is scored against the rest, and the areas are averaged
 * with XGBoost's weights. NaN if a class has no rows.
 */
export const auc: WholeMetric = {
  name: "auc",
  higherIsBetter: true,
  labels: probabilityLabels,
  evaluate({ predictions, labels, weights, outputs }) {
    if (outputs === 1) return areaUnderCurve(predictions, labels, weights).area;
    let sum = 0;
    let total = 0;
    for (let k = 0; k < outputs; k++) {
      const { area, positives } = areaUnderCurve(
        labels.map((_, row) => predictions[row * outputs + k]),
        labels.map((label) => +(label === k)),
        weights,
      );
      sum += area * positives;
      total += positives;
    }
    return sum / total;
  },
};

function areaUnderCurve(
  scores: Float32Array,
  labels: Float32Array,
  weights: Float32Array | undefined,
): { area: number; positives: number } {
  const order = ascendingOrder(scores);
  let pairs = 0;
  let positives = 0;
  let negatives = 0;
  for (let i = 0; i < order.length; ) {
    const score = scores[order[i]];
    let tiedPositives = 0;
    let tiedNegatives = 0;
    do {
      const row = order[i++];
      const weight = weights ? weights[row] : 1;
      tiedPositives += weight * labels[row];
      tiedNegatives += weight * (1 - labels[row]);
    } while (i < order.length && scores[order[i]] === score);
    pairs += tiedPositives * (negatives + tiedNegatives / 2);
    positives += tiedPositives;
    negatives += tiedNegatives;
  }
  return { area: pairs / (positives * negatives), positives };
}
