// The settings that an objective shares with its metric.
import { type Declarations, GbtError, LIMITS } from "@gbt/core";

export const huberParameters = {
  huberSlope: {
    type: "number",
    above: 0,
    default: 1,
    help: "For reg:pseudohubererror and mphe: the residual at which the loss turns from square to linear.",
  },
} as const satisfies Declarations;

export const quantileParameters = {
  quantileAlpha: {
    type: "numbers",
    min: 0,
    max: 1,
    help: "For reg:quantileerror and quantile: the quantiles, ascending. Each gets an output.",
  },
} as const satisfies Declarations;

export const expectileParameters = {
  expectileAlpha: {
    type: "numbers",
    min: 0,
    max: 1,
    help: "For reg:expectileerror and expectile: the expectiles, ascending. Each gets an output.",
  },
} as const satisfies Declarations;

export const tweedieParameters = {
  tweedieVariancePower: {
    type: "number",
    min: 1,
    below: 2,
    default: 1.5,
    help: "For reg:tweedie: the variance goes with this power of the mean. 1 is Poisson; gamma would be 2.",
  },
} as const satisfies Declarations;

export const aftParameters = {
  aftLossDistribution: {
    type: "choice",
    choices: ["normal", "logistic", "extreme"],
    default: "normal",
    help: "For survival:aft and aft-nloglik: the distribution of the noise in the log of the time.",
  },
  aftLossDistributionScale: {
    type: "number",
    above: 0,
    default: 1,
    help: "The scale of that distribution.",
  },
} as const satisfies Declarations;

export const gainParameters = {
  ndcgExpGain: {
    type: "boolean",
    default: true,
    help: "For rank:ndcg and ndcg: a row's gain is 2^label − 1, not the label itself.",
  },
  labelGain: {
    type: "numbers",
    min: 0,
    help: "For rank:ndcg and ndcg: the gains of the labels 0, 1, 2, …, in place of either rule.",
  },
} as const satisfies Declarations;

export const relevanceParameters = {
  relevanceCutoff: {
    type: "number",
    help: "For rank:map, map, pre, mrr and recall@k: the least label that counts as relevant.",
  },
} as const satisfies Declarations;

/** The quantiles or expectiles that were asked for, as a list. */
export function alphaList(name: string, given: number | readonly number[] | undefined): number[] {
  const alphas = [given ?? []].flat();
  const fall = alphas.findIndex((alpha, i) => alpha < alphas[i - 1]);
  const problem =
    alphas.length === 0
      ? "is needed: give a number from 0 to 1, or a list of them"
      : alphas.length > LIMITS.classes
        ? `has ${alphas.length} entries, but the limit is ${LIMITS.classes}`
        : fall >= 0 && `must ascend, but ${alphas[fall]} follows ${alphas[fall - 1]}. Sort it`;
  if (problem) throw new GbtError("INVALID_PARAMETER", `${name} ${problem}.`);
  return alphas;
}
