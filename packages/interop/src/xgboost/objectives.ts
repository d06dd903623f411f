import type { Link } from "@gbt/core";
import { camelCase } from "@gbt/core/internal";

interface XGBoostObjective {
  readonly link: Link;
  /** The object that holds its parameters, and those that XGBoost needs there, with their defaults. */
  readonly block?: string;
  readonly parameters?: Readonly<Record<string, string | number | boolean>>;
}

const REGRESSION = { block: "reg_loss_param" };
const RANKING = {
  link: "identity",
  block: "lambdarank_param",
  parameters: { lambdarank_pair_method: "topk", ndcg_exp_gain: true },
} as const;
const MULTICLASS = { block: "softmax_multiclass_param", parameters: { num_class: 0 } };

/** XGBoost's objectives. The first with each link stands in for any other objective that has it. */
export const OBJECTIVES: Readonly<Record<string, XGBoostObjective>> = {
  "reg:squarederror": { link: "identity", ...REGRESSION },
  "reg:linear": { link: "identity", ...REGRESSION },
  "reg:squaredlogerror": { link: "identity", ...REGRESSION },
  "reg:pseudohubererror": {
    link: "identity",
    block: "pseudo_huber_param",
    parameters: { huber_slope: 1 },
  },
  "reg:absoluteerror": { link: "identity" },
  "reg:quantileerror": {
    link: "sorted",
    block: "quantile_loss_param",
    parameters: { quantile_alpha: "[]" },
  },
  "reg:expectileerror": {
    link: "expectile",
    block: "expectile_loss_param",
    parameters: { expectile_alpha: "[]" },
  },
  "binary:logistic": { link: "logistic", ...REGRESSION },
  "reg:logistic": { link: "logistic", ...REGRESSION },
  "binary:logitraw": { link: "identity", ...REGRESSION },
  "binary:hinge": { link: "step" },
  "reg:gamma": { link: "exp", ...REGRESSION },
  "reg:tweedie": {
    link: "exp",
    block: "tweedie_regression_param",
    parameters: { tweedie_variance_power: 1.5 },
  },
  "count:poisson": {
    link: "exp",
    block: "poisson_regression_param",
    parameters: { max_delta_step: 0.7 },
  },
  "survival:cox": { link: "exp" },
  "survival:aft": {
    link: "exp",
    block: "aft_loss_param",
    parameters: { aft_loss_distribution: "normal", aft_loss_distribution_scale: 1 },
  },
  "multi:softprob": { link: "softmax", ...MULTICLASS },
  "multi:softmax": { link: "argmax", ...MULTICLASS },
  "rank:ndcg": RANKING,
  "rank:map": RANKING,
  "rank:pairwise": RANKING,
};

/** An objective's parameters: XGBoost's `key` for each, gbt's `name`, and the default. */
export function parametersOf(
  objective: string,
): { key: string; name: string; usual: string | number | boolean }[] {
  return Object.entries(OBJECTIVES[objective].parameters ?? {}).map(([key, usual]) => ({
    key,
    name: camelCase(key),
    usual,
  }));
}
