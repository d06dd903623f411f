// Labels as an objective needs them: numbers that name classes become classes, and digits become numbers.
import { counted, GbtError, isSoftmaxLink, type Objective, showList, showOption } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { everyLabel, withClassesAsNumbers, withNumericClasses } from "@gbt/dmatrix/internal";
import { oneClass } from "./check-rows.js";

/** Under a softmax link, `outputs` may be left for the labels to tell. */
export type LabelTraits = Pick<Objective, "link" | "outputs" | "task" | "scope">;

/** `categorical` has the columns that were declared so, of which the target may be one. */
export function encodeLabels(
  data: DMatrix,
  traits: LabelTraits,
  categorical?: string | readonly string[],
): DMatrix {
  const { link, outputs = 1, task, scope } = traits;
  if (data.targets !== 1) return data;
  if (isSoftmaxLink(link)) return withClasses(data, traits.outputs as number | undefined);
  if (link === "logistic" || link === "step")
    return task !== "regression" && (outputs === 1 || outputs === "perTarget")
      ? withTwoClasses(data)
      : data;
  // Digits with leading zeros are classes, but for an objective that predicts numbers.
  const isDeclared = [categorical].flat().some((column) => column === data.schema.target);
  return isDeclared ? data : withClassesAsNumbers(data, scope === "group");
}

/** What the choice of a metric asks of the labels. */
export function labelsIn(data: DMatrix): {
  targets: number;
  every(test: (label: number) => boolean): boolean;
} {
  return { targets: data.targets, every: (test) => everyLabel(data, test) };
}

/** Labels from 0 to 1 are probabilities. Any other two values (−1 and +1, 1 and 2) are classes. */
function withTwoClasses(data: DMatrix): DMatrix {
  if (data.schema.classes || everyLabel(data, (label) => label >= 0 && label <= 1)) return data;
  const seen = new Set<number>();
  // With more values, the objective refuses the first that it cannot use, and names its row.
  return everyLabel(data, (label) => seen.add(label).size <= 2) ? withNumericClasses(data) : data;
}

/** With a class count, indices stay as they are even if some never occur. */
function withClasses(data: DMatrix, count: number | undefined): DMatrix {
  if (!data.schema.classes) {
    const isIndex = (label: number): boolean =>
      Number.isInteger(label) && label >= 0 && label < (count ?? 0);
    if (everyLabel(data, isIndex) && count !== undefined) return data;
  }
  const labelled = data.schema.classes ? data : withNumericClasses(data);
  const classes = labelled.schema.classes ?? [];
  if (classes.length === 1) throw oneClass(data.schema, classes[0]);
  if (count === undefined || classes.length === count) return labelled;
  throw new GbtError(
    "INVALID_LABEL",
    `The labels hold ${counted(classes.length, "class", "classes")} (${showList(classes)}), but ` +
      `${count} were declared. Correct the count, or leave ${showOption("numClass")} out to have it inferred.`,
  );
}
