// XGBoost's names for the objectives.
import { GbtError, type Objective } from "@gbt/core";
import {
  aftParameters,
  expectileParameters,
  gainParameters,
  huberParameters,
  quantileParameters,
  relevanceParameters,
  type Traits,
  tweedieParameters,
} from "@gbt/metrics/internal";
import type { Model } from "@gbt/model";
import * as losses from "@gbt/objectives";
import { pairParameters } from "@gbt/objectives/internal";
import { cook, type Recipe, recipe } from "./recipe.js";

/** The settings that only some objectives and metrics read. */
export const lossParameters = {
  ...huberParameters,
  ...quantileParameters,
  ...expectileParameters,
  ...tweedieParameters,
  ...aftParameters,
  ...pairParameters,
  ...gainParameters,
  ...relevanceParameters,
};

const CLASS_COUNT = { numClass: {} };
const softprob = ({ numClass }: { numClass: number }): Objective => losses.softmax(numClass);
const softmax = (options: { numClass: number }): Objective => ({
  ...softprob(options),
  name: "multi:softmax",
  link: "argmax",
});

export const OBJECTIVES = {
  "reg:squarederror": recipe(losses.squaredError),
  "reg:squaredlogerror": recipe(losses.squaredLogError),
  "reg:pseudohubererror": recipe(losses.pseudoHuber, huberParameters),
  "reg:absoluteerror": recipe(losses.absoluteError),
  "reg:quantileerror": recipe(losses.quantile, quantileParameters),
  "reg:expectileerror": recipe(losses.expectile, expectileParameters),
  "reg:logistic": recipe({
    ...losses.logistic,
    name: "reg:logistic",
    task: "regression" as const,
    metric: "rmse",
  }),
  "reg:gamma": recipe(losses.gamma),
  "reg:tweedie": recipe(losses.tweedie, tweedieParameters),
  "count:poisson": recipe(losses.poisson, { maxDeltaStep: {} }),
  "binary:logistic": recipe(losses.logistic),
  "binary:logitraw": recipe(losses.logitRaw),
  "binary:hinge": recipe(losses.hinge),
  "multi:softprob": recipe(softprob, CLASS_COUNT),
  "multi:softmax": recipe(softmax, CLASS_COUNT),
  "survival:cox": recipe(losses.cox),
  "survival:aft": recipe(losses.aft, aftParameters),
  "rank:ndcg": recipe(losses.rankNdcg, pairParameters, gainParameters),
  "rank:map": recipe(losses.rankMap, pairParameters, relevanceParameters),
  "rank:pairwise": recipe(losses.rankPairwise, pairParameters),
} satisfies Record<string, Recipe<Objective>>;

export type ObjectiveName = keyof typeof OBJECTIVES;
export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as ObjectiveName[];

const LOGISTIC = ["reg:logistic", "binary:logistic", "binary:logitraw"];

/** The built-in objectives under which these settings mean what they do in XGBoost and in classic GBDT. */
export const TAKERS: Readonly<Record<"scalePosWeight" | "boosting", readonly string[]>> = {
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
): Traits {
  const own = ownObjectives.get(objective);
  if (own) return own;
  const recorded = { ...objective, link, outputs };
  if (!Object.hasOwn(OBJECTIVES, objective.name)) return recorded;
  try {
    const builtIn = cook<Objective>(OBJECTIVES[objective.name as ObjectiveName], {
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
