import { GbtError, type Objective, type Schema } from "@gbt/core";
import { counted, type Parameter, remark, showOption } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import { isSoftmaxLink } from "@gbt/model/internal";
import { refuse } from "./check-plugins.js";
import { recordedConstraints } from "./constraints.js";
import { dropsTrees } from "./dropout.js";
import { methodOf } from "./methods.js";
import type { Plan } from "./options.js";
import { type BoosterSettings, boosterParameters, dropoutParameters } from "./parameters.js";

/** Refuses a model to which this objective cannot add trees. */
export function checkInitModel(
  model: Model,
  { name, link }: Objective,
  outputs: number,
  settings: BoosterSettings,
): void {
  if (
    model.linear ||
    model.rules.precision !== "float32" ||
    model.rules.unseenCategory !== "missing"
  ) {
    throw new GbtError(
      "UNSUPPORTED",
      `${showOption("initModel")} has a linear term or another library's rules, so gbt cannot add trees to it. ` +
        "Give its margins as base margins instead.",
    );
  }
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

/** A model that is trained on from hands on its threshold. Its intervals were for its own errors. */
export function inheritedDecision(
  { positiveClass }: Schema,
  { initModel, onWarning }: Plan,
): Pick<Model, "threshold"> {
  if (initModel?.interval)
    remark(
      onWarning,
      "SETTINGS",
      `The prediction intervals of ${showOption("initModel")} would not hold after more rounds, so the new model has none.`,
    );
  if (initModel?.threshold === undefined) return {};
  const same = positiveClass === initModel.schema.positiveClass;
  return { threshold: same ? initModel.threshold : 1 - initModel.threshold };
}

/** These say how one call went, not how its trees were grown. */
const PER_CALL = ["rounds", "earlyStoppingRounds", "baseScore", "weightUnit"];

/** What `boosting` and the objective make of the declared defaults. */
export function usualSettings(boosting: unknown, maxDeltaStep: unknown): Record<string, unknown> {
  return { ...methodOf(boosting).defaults, maxDeltaStep };
}

/** The settings in which a model departed from the defaults, as options for more rounds. */
export function inheritedSettings(
  { parameters, objective, schema }: Model,
  given: Readonly<Record<string, unknown>>,
): Record<string, unknown> {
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
  // A schedule goes on at the rate that it reached.
  if (Array.isArray(own.eta)) own.eta = own.eta.at(-1);
  if (!dropsTrees({ rateDrop: 0, oneDrop: false, ...own, ...given }))
    for (const name of Object.keys(dropoutParameters)) delete own[name];
  if (given.multiStrategy === "one_output_per_tree") delete own.sketchSize;
  return { ...own, ...recordedConstraints(own, schema) };
}
