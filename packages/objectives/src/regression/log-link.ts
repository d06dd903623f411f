// Losses whose prediction is e^margin. The roundings to float32 are XGBoost's.
import { exp, type Given, type Objective, settingsOf } from "@gbt/core";
import { gammaDeviance, poissonNloglik, tweedieNloglik } from "@gbt/metrics";

const { fround } = Math;

const POISSON = { maxDeltaStep: { type: "number", min: 0, default: 0.7, help: "" } } as const;

/** e^margin − label × margin. The hessian is raised by e^maxDeltaStep, which also limits the leaves. */
export function poisson(options: Given<typeof POISSON> = {}): Objective {
  const parameters = settingsOf(POISSON, options);
  const step = fround(parameters.maxDeltaStep);
  return {
    name: "count:poisson",
    metric: "poisson-nloglik",
    link: "exp",
    outputs: "perTarget",
    parameters,
    labels: poissonNloglik.labels,
    maxDeltaStep: parameters.maxDeltaStep,
    hessianFactor: exp(step),
    gradients({ margins, labels }, { grad, hess }) {
      for (let i = 0; i < labels.length; i++) {
        grad[i] = fround(exp(margins[i])) - labels[i];
        hess[i] = exp(fround(margins[i] + step));
      }
    },
  };
}
poisson.parameters = POISSON;

/** label / e^margin + margin. */
export const gamma: Objective = {
  name: "reg:gamma",
  metric: "gamma-deviance",
  link: "exp",
  outputs: "perTarget",
  labels: gammaDeviance.labels,
  gradients({ margins, labels }, { grad, hess }) {
    for (let i = 0; i < labels.length; i++) {
      hess[i] = labels[i] / fround(exp(margins[i]));
      grad[i] = 1 - hess[i];
    }
  },
};

/** μ^(2−ρ) / (2 − ρ) − label × μ^(1−ρ) / (1 − ρ), with μ = e^margin and ρ the variance power. */
export function tweedie(options: Given<typeof tweedieNloglik.parameters> = {}): Objective {
  const parameters = settingsOf(tweedieNloglik.parameters, options);
  const power = fround(parameters.tweedieVariancePower);
  return {
    name: "reg:tweedie",
    metric: `tweedie-nloglik@${parameters.tweedieVariancePower}`,
    link: "exp",
    outputs: "perTarget",
    parameters,
    labels: tweedieNloglik(parameters).labels,
    gradients({ margins, labels }, { grad, hess }) {
      for (let i = 0; i < labels.length; i++) {
        const falling = fround(exp(fround((1 - power) * margins[i])));
        const rising = fround(exp(fround((2 - power) * margins[i])));
        grad[i] = rising - fround(labels[i] * falling);
        hess[i] = fround((2 - power) * rising) - fround(fround((1 - power) * labels[i]) * falling);
      }
    },
  };
}
tweedie.parameters = tweedieNloglik.parameters;
