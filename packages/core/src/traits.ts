import { isClassLink } from "./links.js";
import type { LabelRule, Objective, Task } from "./objective.js";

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

/** What a link with one margin per class needs. */
export function classLabels(classes: number): LabelRule {
  return {
    accepts: (label) => Number.isInteger(label) && label >= 0 && label < classes,
    expected: `class indices from 0 to ${classes - 1} as labels`,
  };
}
