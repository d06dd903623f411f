import { GbtError, type Objective } from "@gbt/core";
import { counted, showOption } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import { checkModel, isSoftmaxLink } from "@gbt/model/internal";
import { refuse } from "./check-plugins.js";
import type { BoosterSettings } from "./parameters.js";

/** Refuses a model to which this objective cannot add trees. */
export function checkInitModel(
  model: Model,
  { name, link }: Objective,
  outputs: number,
  settings: BoosterSettings,
): void {
  checkModel(model);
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
