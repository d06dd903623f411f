// Small cases worked from the definitions. @gbt/kit's tests compare every metric with XGBoost's.
import { expect, test } from "vitest";
import * as metrics from "../src/index.js";

function score(metric, predictions, labels, { groups, weights } = {}) {
  const rows = {
    predictions: Float32Array.from(predictions),
    labels: Float32Array.from(labels),
    outputs: 1,
    targets: 1,
  };
  if (metric.evaluate)
    return metric.evaluate({
      ...rows,
      groups: groups && Uint32Array.from(groups),
      weights: weights && Float32Array.from(weights),
    });
  const losses = new Float64Array(predictions.length);
  metric.losses(rows, losses);
  return losses.reduce((sum, loss) => sum + loss) / losses.length;
}

const ranked = [[4, 3, 2, 1, 1, 1], [0, 1, 0, 1, 0, 0], { groups: [0, 4, 6] }];

test.each([
  [metrics.ndcg({ k: 2 }), "ndcg@2", ...ranked, (1 / (1 + Math.log2(3)) + 1) / 2],
  [metrics.ndcg({ k: 2, emptyScore: 0 }), "ndcg@2-", ...ranked, 1 / (1 + Math.log2(3)) / 2],
  [metrics.averagePrecision(), "map", ...ranked, (0.5 + 1) / 2],
  [metrics.precision({ k: 3 }), "pre@3", ...ranked, 1 / 6],
  [
    metrics.concordance,
    "concordance",
    [1, 2, 2, 3, 9],
    [5, 7, 8, 7, 0],
    { groups: [0, 4, 5] },
    3.5 / 5,
  ],
  [metrics.accuracy, "accuracy", [0.9, 0.6, 0.2, 0.5], [1, 0, 1, 0], {}, 1 / 2],
  [metrics.classPrecision, "precision", [0.9, 0.6, 0.2], [1, 0, 1], { weights: [3, 1, 2] }, 3 / 4],
  [metrics.classPrecision, "precision", [0.1, 0.2], [1, 0], {}, 0],
  [metrics.recall, "recall", [0.9, 0.6, 0.2], [1, 0, 1], { weights: [3, 1, 2] }, 3 / 5],
  [metrics.f1, "f1", [0.9, 0.6, 0.2], [1, 0, 1], { weights: [3, 1, 2] }, 6 / 9],
  [metrics.brier, "brier", [0.75, 0.5], [1, 0], {}, (1 / 16 + 1 / 4) / 2],
  [metrics.r2, "r2", [1, 2], [0, 4], { weights: [3, 1] }, 1 - 7 / 12],
  [metrics.aucpr, "aucpr", [3, 2, 1], [1, 0, 1], {}, (2 - Math.log(1.5)) / 2],
  [
    metrics.poissonNloglik,
    "poisson-nloglik",
    [2],
    [20],
    {},
    2 - 20 * Math.LN2 + Math.log(2432902008176640000),
  ],
  [
    metrics.tweedieNloglik({ tweedieVariancePower: 1 }),
    "tweedie-nloglik@1",
    [2],
    [3],
    {},
    2 - 3 * Math.LN2,
  ],
  [metrics.coxNloglik, "cox-nloglik", [1, 2, 5], [1, 2, -2], {}, (Math.log(8) + Math.log(3.5)) / 2],
  [
    metrics.aftNloglik(),
    "aft-nloglik",
    [1],
    [Math.E ** 3, Infinity],
    {},
    -Math.log(0.0013498980316301),
  ],
  [metrics.intervalAccuracy, "interval-regression-accuracy", [1, 5], [1, 2, 0, 4], {}, 0.5],
  [metrics.quantileLoss({ quantileAlpha: 0.75 }), "quantile", [0, 0], [4, -8], {}, 2.5],
  [metrics.errorAt(0.7), "error@0.7", [0.6, 0.7, 0.8], [1, 0, 1], {}, 1 / 3],
])("$1", (metric, name, predictions, labels, more, expected) => {
  expect(metric.name).toBe(name);
  expect(score(metric, predictions, labels, more)).toBeCloseTo(expected, 6);
});
