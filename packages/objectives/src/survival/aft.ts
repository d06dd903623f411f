import { type Given, log, type Objective, settingsOf } from "@gbt/core";
import { aftNloglik } from "@gbt/metrics";
import { type Distribution, noiseAt } from "@gbt/metrics/internal";

const MAX_GRADIENT = 15;
const MIN_HESSIAN = 1e-16;
const MAX_HESSIAN = 15;
const BASE_SCORE = 0.5;

type Pair = readonly [grad: number, hess: number];

/** What the derivatives tend to as the margin falls far below the interval, or rises far above. */
function limitsOf(distribution: Distribution, scale: number): { below: Pair; above: Pair } {
  if (distribution === "normal")
    return {
      below: [-MAX_GRADIENT, 1 / (scale * scale)],
      above: [MAX_GRADIENT, 1 / (scale * scale)],
    };
  return {
    below: distribution === "logistic" ? [-1 / scale, 0] : [-MAX_GRADIENT, MAX_HESSIAN],
    above: [1 / scale, 0],
  };
}

/**
 * The negative log likelihood of an accelerated failure time model. A row's labels are the bounds
 * on its time: equal if it is known, and with 0 or infinity if it is censored. Predicts the time.
 */
export function aft(options: Given<typeof aftNloglik.parameters> = {}): Objective {
  const parameters = settingsOf(aftNloglik.parameters, options);
  const distribution = parameters.aftLossDistribution;
  const scale = Math.fround(parameters.aftLossDistributionScale);
  const limits = limitsOf(distribution, scale);

  /** From the likelihood and its first two derivatives in the noise. Not finite once those underflow. */
  function derivatives(lower: number, upper: number, margin: number): Pair {
    const low = noiseAt(distribution, scale, lower, margin);
    const high = lower === upper ? low : noiseAt(distribution, scale, upper, margin);
    const [value, first, second] =
      lower === upper
        ? [low.pdf, low.slope, low.curvature]
        : [high.cdf - low.cdf, high.pdf - low.pdf, high.slope - low.slope];
    return [
      first / (scale * value),
      (first * first - value * second) / (scale * value * (scale * value)),
    ];
  }

  return {
    name: "survival:aft",
    metric: "aft-nloglik",
    link: "exp",
    parameters,
    labels: aftNloglik(parameters).labels,
    intervals: true,
    baseScore: () => [BASE_SCORE],
    gradients({ margins, labels }, { grad, hess }) {
      const width = labels.length / margins.length;
      for (let row = 0; row < margins.length; row++) {
        const [lower, upper] = [labels[row * width], labels[(row + 1) * width - 1]];
        const pair = derivatives(lower, upper, margins[row]);
        const limit = log(lower) > margins[row] ? limits.below : limits.above;
        const [first, second] = pair.map((value, i) => (Number.isFinite(value) ? value : limit[i]));
        grad[row] = Math.min(MAX_GRADIENT, Math.max(-MAX_GRADIENT, first));
        hess[row] = Math.min(MAX_HESSIAN, Math.max(MIN_HESSIAN, second));
      }
    },
  };
}
aft.parameters = aftNloglik.parameters;
