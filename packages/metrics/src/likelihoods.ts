// Negative log likelihoods of positive predictions. The floors are XGBoost's.
import { exp, type Given, log, type MeanMetric, settingsOf } from "@gbt/core";
import { labelsAbove, nonNegativeLabels } from "./definitions/label-rules.js";
import { tweedieParameters } from "./definitions/parameters.js";
import { perLabel } from "./per-label.js";

const { fround } = Math;
const MIN_RATE = fround(1e-16);
const EPSILON = fround(1e-6);
/** From here up, four terms of Stirling's series are good to 1e-13. */
const STIRLING_FROM = 13;
const HALF_LOG_TWO_PI = 0.9189385332046728;

/** ln n!, for any n of 0 or more. */
function logFactorial(n: number): number {
  let x = n + 1;
  let skipped = 1;
  for (; x < STIRLING_FROM; x++) skipped *= x;
  const s = 1 / (x * x);
  const series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s / 1680))) / x;
  return (x - 0.5) * log(x) - x + HALF_LOG_TWO_PI + series - log(skipped);
}

/** The mean negative log-likelihood of counts, with each prediction as a Poisson rate. */
export const poissonNloglik: MeanMetric = perLabel("poisson-nloglik", nonNegativeLabels, (p, y) => {
  const rate = Math.max(p, MIN_RATE);
  return logFactorial(y) + rate - y * log(rate);
});

/** With the shape fixed at 1. */
export const gammaNloglik: MeanMetric = perLabel("gamma-nloglik", nonNegativeLabels, (p, y) => {
  const mean = Math.max(p, EPSILON);
  return y / mean + log(mean);
});

/** The mean deviance of a gamma distribution, for positive labels. */
export const gammaDeviance: MeanMetric = perLabel("gamma-deviance", labelsAbove(0), (p, y) => {
  const ratio = fround(y + EPSILON) / fround(p + EPSILON);
  return 2 * (ratio - log(ratio) - 1);
});

/** Without the terms that do not depend on the prediction. */
export function tweedieNloglik(options: Given<typeof tweedieParameters> = {}): MeanMetric {
  const { tweedieVariancePower } = settingsOf(tweedieParameters, options);
  const power = fround(tweedieVariancePower);
  return perLabel(`tweedie-nloglik@${tweedieVariancePower}`, nonNegativeLabels, (p, y) => {
    // At a power of 1 the first term is a logarithm, as under Poisson.
    const integral = power === 1 ? log(p) : exp((1 - power) * log(p)) / (1 - power);
    return exp((2 - power) * log(p)) / (2 - power) - (y === 0 ? 0 : y * integral);
  });
}
tweedieNloglik.parameters = tweedieParameters;
