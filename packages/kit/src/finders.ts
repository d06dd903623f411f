// XGBoost's names for the split finders.

import type { SplitFinder } from "@gbt/core";
import type { Model } from "@gbt/model";
import { approx } from "@gbt/split-approx";
import { approxParameters } from "@gbt/split-approx/internal";
import { categoryParameters } from "@gbt/split-core/internal";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import { histParameters } from "@gbt/split-hist/internal";
import { pick, type Recipe, recipe } from "./recipe.js";

export const FINDERS = {
  hist: recipe(hist, histParameters),
  approx: recipe(approx, approxParameters),
  exact: recipe(exact, categoryParameters),
  auto: recipe(hist, histParameters),
} satisfies Record<string, Recipe<SplitFinder>>;

/** Every finder's settings: approx has them all. */
export const finderParameters = approxParameters;

/** A model's tree method and that method's settings, as the defaults for more rounds. */
export function inheritedFinder(
  { parameters }: Model,
  treeMethod?: string,
): Record<string, unknown> {
  const method = treeMethod ?? String(parameters.treeMethod);
  if (!Object.hasOwn(FINDERS, method)) return {};
  return { treeMethod: method, ...pick(parameters, FINDERS[method as keyof typeof FINDERS].reads) };
}
