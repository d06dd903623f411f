import type { LabelRule } from "@gbt/core";

export const probabilityLabels: LabelRule = {
  accepts: (label) => label >= 0 && label <= 1,
  expected: "labels from 0 to 1",
};

export const binaryLabels: LabelRule = {
  accepts: (label) => label === 0 || label === 1,
  expected: "labels of 0 or 1",
};

export const nonNegativeLabels: LabelRule = {
  accepts: (label) => label >= 0,
  expected: "labels of 0 or more",
};

export function labelsAbove(limit: number): LabelRule {
  return { accepts: (label) => label > limit, expected: `labels above ${limit}` };
}
