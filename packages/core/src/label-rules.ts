import type { LabelRule } from "./objective.js";

export const probabilityLabels: LabelRule = {
  accepts: (label) => label >= 0 && label <= 1,
  expected: "labels from 0 to 1",
};

export function classLabels(classes: number): LabelRule {
  return {
    accepts: (label) => Number.isInteger(label) && label >= 0 && label < classes,
    expected: `class indices from 0 to ${classes - 1} as labels`,
  };
}
