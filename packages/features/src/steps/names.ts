// What the option `derive` may list.
import { didYouMean, GbtError, show, showList, showOption } from "@gbt/core";
import type { OutOfFoldStep, Step } from "../step.js";
import { categories, pairs } from "./categories.js";
import { arithmetic, dateDifferences, dateParts } from "./formulas.js";
import { linear } from "./linear.js";

/** A built-in step, as `derive` names it. */
export type StepName = "categories" | "pairs" | "dates" | "arithmetic" | "linear";

/** In the order in which they run. */
export const BUILT_IN: Readonly<Record<StepName, readonly OutOfFoldStep[]>> = {
  categories: [categories],
  pairs: [pairs],
  dates: [dateParts, dateDifferences],
  arithmetic: [arithmetic],
  linear: [linear],
};

export const STEP_NAMES = Object.keys(BUILT_IN) as StepName[];

/** From a list, or from names between commas. In the order in which they run. */
export function stepNames(given: unknown = []): StepName[] {
  const names =
    typeof given === "string"
      ? given
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean)
      : given;
  const odd = Array.isArray(names) ? names.find((name) => !STEP_NAMES.includes(name)) : names;
  if (Array.isArray(names) && odd === undefined)
    return STEP_NAMES.filter((name) => names.includes(name));
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("derive")} must list some of ${showList(STEP_NAMES)}, but it has ${show(odd)}.` +
      (odd === "text"
        ? ` For free text, give ${showOption("text")}.`
        : typeof odd?.learn === "function"
          ? " Give a step of your own to deriveFeatures of @gbt/features."
          : didYouMean(String(odd), STEP_NAMES)),
  );
}

/** The same, from a list that may hold a user's steps too. */
export function stepsIn(given: unknown): { names: StepName[]; custom: Step[] } {
  if (!Array.isArray(given)) return { names: stepNames(given), custom: [] };
  const isObject = (entry: unknown): boolean => typeof entry === "object" && entry !== null;
  const custom = given.filter(isObject);
  for (const step of custom)
    if (typeof step.name !== "string" || typeof step.learn !== "function")
      throw new GbtError(
        "INVALID_PARAMETER",
        `A step of your own needs a name and a function learn, but ${showOption("derive")}[${given.indexOf(step)}] is ${show(step)}.`,
      );
  return { names: stepNames(given.filter((entry) => !isObject(entry))), custom };
}
