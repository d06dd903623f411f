// Refuses settings that cannot go together, and those that would have no effect.
import { checkType, type Objective, resolveParameters, show, showOption } from "@gbt/core";
import { checkModel } from "@gbt/model";
import { ensembleRuleOf } from "../ensemble/ensemble-rule.js";
import { checkObjectiveShape } from "../settings/check-plugins.js";
import { classWeightText } from "../settings/class-weight-text.js";
import { methodOf } from "../settings/methods.js";
import {
  type BoosterSettings,
  boosterParameters,
  dropoutParameters,
} from "../settings/parameters.js";
import { refuse } from "../settings/refuse.js";
import { checkRules } from "../starting-model/inherit.js";
import type { BoostOptions } from "./options.js";

const FEATURE_SHARES = ["colsampleBytree", "colsampleBylevel", "colsampleBynode"] as const;

/** Checks those options that are not plain settings, as far as that can be done before a long read. */
export function checkWithoutData(
  options: Pick<
    BoostOptions,
    "initModel" | "refresh" | "classWeight" | "onWarning" | "collective"
  > & {
    /** A name is for the caller to check. */
    readonly objective?: Objective | string;
  },
): void {
  const { objective, initModel, collective } = options;
  if (typeof objective === "object") checkObjectiveShape(objective);
  if (initModel !== undefined) {
    checkModel(initModel);
    checkRules(initModel);
  }
  checkType("refresh", options.refresh, "boolean");
  const { classWeight } = boosterParameters;
  classWeightText(resolveParameters({ classWeight }, options).classWeight);
  checkType("onWarning", options.onWarning, "function");
  if (collective) checkType("collective.allReduce", collective.allReduce ?? null, "function");
}

/** `stated` has what the caller gave. A share that it sets to 1 is obeyed, as a search may do that. */
export function checkCombination(
  settings: BoosterSettings,
  stated: Readonly<Record<string, unknown>>,
  objective: Objective,
): void {
  if (methodOf(settings.boosting).refitsLeaves && objective.appliesWeights)
    refuse(
      `${showOption("boosting")} ${show(settings.boosting)} needs each row's weight, but ${objective.name} applies its own. Use "newton".`,
    );
  if (settings.scalePosWeight !== 1 && objective.appliesWeights)
    refuse(
      `${showOption("scalePosWeight")} has no use with ${objective.name}, which applies its own weights. Leave it out.`,
    );
  const idle = Object.entries(dropoutParameters).find(
    ([name, parameter]) =>
      ensembleRuleOf(settings).unused.includes(name) &&
      settings[name as keyof typeof settings] !== parameter.default,
  );
  if (idle)
    refuse(
      `${showOption(idle[0])} has no use unless trees are left out. Set ${showOption("rateDrop")} above 0, or ${showOption("oneDrop")}.`,
    );
  const forNewton =
    (settings.multiStrategy === "multi_output_tree" && "multiStrategy") ||
    (settings.samplingMethod === "gradient_based" && "samplingMethod");
  if (forNewton && methodOf(settings.boosting).refitsLeaves)
    refuse(
      `${showOption(forNewton)} ${show(settings[forNewton])} needs the hessians that ${showOption("boosting")} ${show(settings.boosting)} ignores. Use "newton".`,
    );
  if (settings.sketchSize !== undefined && settings.multiStrategy !== "multi_output_tree")
    refuse(
      `${showOption("sketchSize")} has no use unless one tree serves all outputs. Set ${showOption("multiStrategy")} to "multi_output_tree".`,
    );
  const isUnset = (share: "subsample" | (typeof FEATURE_SHARES)[number]): boolean =>
    settings[share] === 1 && stated[share] === undefined;
  if (stated.samplingMethod === "gradient_based" && isUnset("subsample"))
    refuse(
      `${showOption("samplingMethod")} has no use unless rows are sampled. Set ${showOption("subsample")} below 1.`,
    );
  if (stated.featureWeights !== undefined && FEATURE_SHARES.every(isUnset))
    refuse(
      `${showOption("featureWeights")} has no use unless features are sampled. Set ${FEATURE_SHARES.map(showOption).join(" or ")} below 1.`,
    );
}
