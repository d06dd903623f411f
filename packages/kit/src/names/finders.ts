// XGBoost's names for the split finders.

import type { SplitFinder } from "@gbt/core";
import type { Model } from "@gbt/model";
import { approx } from "@gbt/split-approx";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import { type Factory, optionsOf, pick } from "./factory.js";

export const FINDERS = {
  hist,
  approx,
  exact,
  auto: hist,
} satisfies Record<string, Factory<SplitFinder>>;

/** Every finder's settings: approx has them all. */
export const finderParameters = approx.parameters;

/** A model's tree method and that method's settings, as the defaults for more rounds. */
export function inheritedFinder(
  { parameters }: Model,
  treeMethod?: string,
): Record<string, unknown> {
  const method = treeMethod ?? String(parameters.treeMethod);
  if (!Object.hasOwn(FINDERS, method)) return {};
  return {
    treeMethod: method,
    ...pick(parameters, optionsOf(FINDERS[method as keyof typeof FINDERS])),
  };
}
