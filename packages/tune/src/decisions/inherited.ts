// A starting model's threshold and its level of intervals are the defaults.
import { checkType, GbtError, remark, showOption } from "@gbt/core";
import type { Examined } from "../held-out/examine.js";
import type { Setup } from "../held-out/setup.js";
import type { Decisions } from "./decide.js";
import { checkLevel } from "./intervals.js";

export function inheritedDecisions(given: Decisions, examined: Examined, setup: Setup): Decisions {
  const threshold = given.threshold ?? examined.start?.threshold;
  const interval = given.interval ?? inheritedLevel(examined, setup);
  const inherits = threshold !== undefined || interval !== undefined;
  return {
    ...given,
    threshold,
    interval,
    asked: given.asked ?? (inherits ? "initModel" : undefined),
  };
}

/** The bounds themselves were for the starting model's errors, and are placed again. Too few rows for that do not stop the fit. */
function inheritedLevel(
  { folds }: Examined,
  { initModel, named, onWarning }: Setup,
): number | undefined {
  const level = initModel?.interval?.level;
  if (level === undefined) return undefined;
  try {
    checkLevel(level, folds);
    checkType("spreadLearner", named.spreadLearner ?? null, "function");
    return level;
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    remark(
      onWarning,
      "SETTINGS",
      `The new model has no prediction intervals, although ${showOption("initModel")} has. ${error.template}`,
    );
    return undefined;
  }
}
