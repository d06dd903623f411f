import type { Objective, Task } from "@gbt/core";
import { isClassLink } from "./links.js";
import type { Model } from "./model.js";

/** What an objective predicts: as it declares, or else as its other traits show. */
export function taskOf({
  task,
  scope,
  intervals,
  link,
}: Pick<Objective, "task" | "scope" | "intervals" | "link">): Task {
  if (task) return task;
  if (scope === "group") return "ranking";
  if (intervals) return "survival";
  return isClassLink(link) || link === "step" ? "classification" : "regression";
}

/** What each output stands for: a class, a quantile or a target. */
export function outputNames({ schema, objective, outputs }: Model): string[] {
  const { quantileAlpha, expectileAlpha } = objective.parameters;
  const meanings = [schema.classes ?? quantileAlpha ?? expectileAlpha ?? schema.target]
    .flat()
    .map(String);
  return new Set(meanings).size === outputs && outputs > 1
    ? meanings
    : Array.from({ length: outputs }, (_, k) => String(k));
}
