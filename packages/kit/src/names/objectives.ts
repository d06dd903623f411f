// XGBoost's names for the objectives.
import { GbtError, type Objective } from "@gbt/core";
import type { Model } from "@gbt/model";
import * as losses from "@gbt/objectives";
import { type Factory, make } from "./factory.js";

/** The settings that only some objectives and metrics read. */
export const lossParameters = {
  ...losses.pseudoHuber.parameters,
  ...losses.quantile.parameters,
  ...losses.expectile.parameters,
  ...losses.tweedie.parameters,
  ...losses.aft.parameters,
  ...losses.rankNdcg.parameters,
  ...losses.rankMap.parameters,
};

function multiclass(traits: Partial<Objective> = {}): Factory<Objective> {
  const factory = ({ numClass }: { numClass: number }): Objective => ({
    ...losses.softmax(numClass),
    ...traits,
  });
  return Object.assign(factory, { parameters: { numClass: {} } });
}

export const OBJECTIVES = {
  "reg:squarederror": losses.squaredError,
  "reg:squaredlogerror": losses.squaredLogError,
  "reg:pseudohubererror": losses.pseudoHuber,
  "reg:absoluteerror": losses.absoluteError,
  "reg:quantileerror": losses.quantile,
  "reg:expectileerror": losses.expectile,
  "reg:logistic": {
    ...losses.logistic,
    name: "reg:logistic",
    task: "regression",
    metric: "rmse",
  },
  "reg:gamma": losses.gamma,
  "reg:tweedie": losses.tweedie,
  "count:poisson": losses.poisson,
  "binary:logistic": losses.logistic,
  "binary:logitraw": losses.logitRaw,
  "binary:hinge": losses.hinge,
  "multi:softprob": multiclass(),
  "multi:softmax": multiclass({ name: "multi:softmax", link: "argmax" }),
  "survival:cox": losses.cox,
  "survival:aft": losses.aft,
  "rank:ndcg": losses.rankNdcg,
  "rank:map": losses.rankMap,
  "rank:pairwise": losses.rankPairwise,
} satisfies Record<string, Factory<Objective>>;

/** A built-in objective, by XGBoost's name. */
export type ObjectiveName = keyof typeof OBJECTIVES;
export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as ObjectiveName[];

const LOGISTIC = ["reg:logistic", "binary:logistic", "binary:logitraw"];

/** The built-in objectives under which these settings mean what they do in XGBoost and in classic GBDT. */
export const OBJECTIVES_TAKING: Readonly<Record<"scalePosWeight" | "boosting", readonly string[]>> =
  {
    scalePosWeight: ["reg:squarederror", "reg:gamma", ...LOGISTIC],
    boosting: ["reg:squarederror", ...LOGISTIC, "multi:softprob", "multi:softmax"],
  };

/** A file holds no code, but a model that is still in memory keeps the objective that it was given. */
const ownObjectives = new WeakMap<Model["objective"], Objective>();

export function rememberObjective(model: Model, objective: Objective): void {
  ownObjectives.set(model.objective, objective);
}

/** `settings` are the objective's parameters, with any that were given in their place. */
export function traitsOf(
  { objective, link, outputs }: Model,
  settings: object = objective.parameters,
): Omit<Objective, "gradients"> {
  const own = ownObjectives.get(objective);
  if (own) return own;
  const recorded = { ...objective, link, outputs };
  if (!Object.hasOwn(OBJECTIVES, objective.name)) return recorded;
  try {
    const builtIn = make<Objective>(OBJECTIVES[objective.name as ObjectiveName], {
      numClass: outputs,
      ...settings,
    });
    return builtIn.link === link ? builtIn : recorded;
  } catch (error) {
    // Another library's file may have settings that gbt would not train with.
    if (error instanceof GbtError) return recorded;
    throw error;
  }
}
