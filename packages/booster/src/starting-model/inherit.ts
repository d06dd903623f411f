import {
  counted,
  GbtError,
  isSoftmaxLink,
  type Objective,
  type Parameter,
  remark,
  type Schema,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import type { Model } from "@gbt/model";
import { dropsTrees } from "../ensemble/dropout.js";
import { recordedConstraints } from "../settings/constraints.js";
import { methodOf } from "../settings/methods.js";
import {
  type BoosterSettings,
  boosterParameters,
  dropoutParameters,
} from "../settings/parameters.js";
import { refuse } from "../settings/refuse.js";
import { roundsOf } from "./kept.js";

/** New trees are grown on float32 values, and would divide the rows otherwise than those of a float64 model. */
export function checkRules({ rules, linear, rounds }: Model): void {
  const problem =
    rules.precision !== "float32" || rules.marginScale !== undefined
      ? "compares values in float64, as LightGBM's models do"
      : linear && rounds === 0 && "is a linear model";
  if (!problem) return;
  throw new GbtError(
    "UNSUPPORTED",
    `${showOption("initModel")} ${problem}, so gbt cannot add trees to it. Give its margins as base margins instead, with ${showOption("baseMargin")}.`,
  );
}

/** Refuses a model to which this objective cannot add trees. */
export function checkInitModel(
  model: Model,
  { name, link }: Objective,
  outputs: number,
  settings: BoosterSettings,
): void {
  checkRules(model);
  if (model.linear || model.derived)
    throw new GbtError(
      "UNSUPPORTED",
      `${showOption("initModel")} has derived features or a linear term, which boost does not work out. Use train of @gbt/kit.`,
    );
  const sameLink = link === model.link || (isSoftmaxLink(link) && isSoftmaxLink(model.link));
  if (!sameLink || outputs !== model.outputs) {
    refuse(
      `${showOption("initModel")} has the ${model.link} link and ${counted(model.outputs, "output")}, from ${model.objective.name}, but ` +
        `${name} has the ${link} link and ${outputs} here. Use the model's own objective, and as many targets.`,
    );
  }
  if (settings.baseScore !== undefined)
    refuse(
      `${showOption("baseScore")} has no use with ${showOption("initModel")}, which brings its own. Leave it out.`,
    );
}

/** A model that is trained on from hands on its threshold. */
export function inheritedDecision(
  { positiveClass }: Schema,
  initModel: Model | undefined,
): Pick<Model, "threshold"> {
  if (initModel?.threshold === undefined) return {};
  const same = positiveClass === initModel.schema.positiveClass;
  return { threshold: same ? initModel.threshold : 1 - initModel.threshold };
}

/** Its intervals were for its own errors. */
export function remarkOnInterval(initModel: Model | undefined, warn: WarningHandler): void {
  if (initModel?.interval)
    remark(
      warn,
      "SETTINGS",
      `The prediction intervals of ${showOption("initModel")} would not hold for other trees, so the new model has none. fit would place them again.`,
    );
}

/** These say how one call went, not how its trees were grown. */
const PER_CALL = ["rounds", "earlyStoppingRounds", "baseScore", "weightUnit"];

/** What `boosting` and the objective make of the declared defaults. */
export function usualSettings(boosting: unknown, maxDeltaStep: unknown): Record<string, unknown> {
  return { ...methodOf(boosting).defaults, maxDeltaStep };
}

/** The settings in which a model departed from the defaults, as options for more rounds. */
export function inheritedSettings(
  model: Model,
  given: Readonly<Record<string, unknown>>,
): Record<string, unknown> {
  const { parameters, objective, schema } = model;
  const usual = usualSettings(parameters.boosting, objective.parameters.maxDeltaStep);
  const own: Record<string, unknown> = {};
  for (const [name, declared] of Object.entries<Parameter>(boosterParameters)) {
    const value = parameters[name];
    if (
      value !== undefined &&
      !PER_CALL.includes(name) &&
      value !== (usual[name] ?? declared.default)
    )
      own[name] = value;
  }
  // Calibration has undone these, and more rounds under them would bring their bias back.
  if (parameters.calibrationScale !== undefined) {
    delete own.classWeight;
    delete own.scalePosWeight;
  }
  if (given.refresh) own.rounds = roundsOf(model);
  // A schedule goes on at the rate that it reached. A refresh goes through it again, if it covers all the rounds.
  if (Array.isArray(own.eta) && !(given.refresh && own.eta.length >= roundsOf(model)))
    own.eta = own.eta.at(-1);
  if (given.refresh || !dropsTrees({ rateDrop: 0, oneDrop: false, ...own, ...given }))
    for (const name of Object.keys(dropoutParameters)) delete own[name];
  if (given.multiStrategy === "one_output_per_tree") delete own.sketchSize;
  return { ...own, ...recordedConstraints(own, schema) };
}

/** Refuses what a refresh cannot do. */
export function checkRefresh(model: Model, settings: BoosterSettings): void {
  const option = showOption("refresh");
  if (settings.rounds > roundsOf(model))
    refuse(
      `${option} adds no trees, and ${showOption("initModel")} has ${counted(roundsOf(model), "round")}, but ${showOption("rounds")} is ${settings.rounds}. Leave that out, or lower it to keep only the first.`,
    );
  if (settings.earlyStoppingRounds !== undefined)
    refuse(
      `${showOption("earlyStoppingRounds")} has no use with ${option}, which fits all the rounds that there are. Leave it out.`,
    );
  if (dropsTrees(settings))
    refuse(
      `${option} fits each tree to all those before it, so it cannot go with DART. Leave out ${showOption("rateDrop")} and ${showOption("oneDrop")}.`,
    );
}
