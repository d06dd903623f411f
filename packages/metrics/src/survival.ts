import {
  ascendingOrder,
  type Given,
  log,
  type MeanMetric,
  settingsOf,
  type WholeMetric,
} from "@gbt/core";
import { nonNegativeLabels } from "./definitions/label-rules.js";
import { aftParameters } from "./definitions/parameters.js";
import { noiseAt, riskSetSums } from "./definitions/survival.js";

const MIN_LIKELIHOOD = 1e-12;

/** Cox's negative log partial likelihood, per event. As in XGBoost, it takes no weights. */
export const coxNloglik: WholeMetric = {
  name: "cox-nloglik",
  outputs: 1,
  evaluate({ predictions, labels }) {
    const times = labels.map(Math.abs);
    const ahead = riskSetSums(times, ascendingOrder(times), predictions);
    let sum = 0;
    let events = 0;
    for (let row = 0; row < labels.length; row++) {
      if (labels[row] <= 0) continue;
      sum += log(ahead[row] / predictions[row]);
      events++;
    }
    return sum / events;
  },
};

function perInterval(
  name: string,
  loss: (time: number, lower: number, upper: number) => number,
): MeanMetric {
  return {
    name,
    outputs: 1,
    labels: nonNegativeLabels,
    intervals: true,
    losses({ predictions, labels }, out) {
      const width = labels.length / out.length;
      for (let row = 0; row < out.length; row++)
        out[row] = loss(predictions[row], labels[row * width], labels[(row + 1) * width - 1]);
    },
  };
}

/** The negative log likelihood of an accelerated failure time model. */
export function aftNloglik(options: Given<typeof aftParameters> = {}): MeanMetric {
  const { aftLossDistribution: distribution, aftLossDistributionScale } = settingsOf(
    aftParameters,
    options,
  );
  const scale = Math.fround(aftLossDistributionScale);
  return perInterval("aft-nloglik", (time, lower, upper) => {
    const { pdf, cdf } = noiseAt(distribution, scale, lower, log(time));
    const likelihood =
      lower === upper
        ? pdf / (scale * lower)
        : noiseAt(distribution, scale, upper, log(time)).cdf - cdf;
    return -log(Math.max(likelihood, MIN_LIKELIHOOD));
  });
}
aftNloglik.parameters = aftParameters;

/** The share of rows whose predicted time lies within their bounds. */
export const intervalAccuracy: MeanMetric = {
  ...perInterval(
    "interval-regression-accuracy",
    (time, lower, upper) => +(time >= lower && time <= upper),
  ),
  higherIsBetter: true,
};
