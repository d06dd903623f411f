import { oneClass } from "@gbt/booster/internal";
import { GbtError, type Objective } from "@gbt/core";
import { counted, showList } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { everyLabel, withNumericClasses } from "@gbt/dmatrix/internal";
import { isSoftmaxLink } from "@gbt/model/internal";
import { logistic, softmax, squaredError } from "@gbt/objectives";

const SINGLE_OUTPUT = {
  "reg:squarederror": squaredError,
  "reg:logistic": { ...logistic, name: "reg:logistic" },
  "binary:logistic": logistic,
};

const MULTICLASS = {
  "multi:softprob": softmax,
  "multi:softmax": (classes: number): Objective => ({
    ...softmax(classes),
    name: "multi:softmax",
    link: "argmax",
  }),
};

export type ObjectiveName = keyof typeof SINGLE_OUTPUT | keyof typeof MULTICLASS;
export const OBJECTIVE_NAMES = Object.keys({ ...SINGLE_OUTPUT, ...MULTICLASS }) as ObjectiveName[];

export interface Task {
  readonly objective: Objective;
  /** The data, with its labels as the objective needs them. */
  readonly data: DMatrix;
}

/** Settles the objective, and encodes numeric labels that name classes. */
export function taskOf(
  data: DMatrix,
  given: ObjectiveName | Objective | undefined,
  numClass: number | undefined,
): Task {
  const chosen = given ?? inferredName(data, numClass);
  if (typeof chosen === "string" && chosen in MULTICLASS) {
    const labelled = withClasses(data, numClass);
    const classes = labelled.schema.classes?.length ?? (numClass as number);
    return { objective: MULTICLASS[chosen as keyof typeof MULTICLASS](classes), data: labelled };
  }

  const objective =
    typeof chosen === "string" ? SINGLE_OUTPUT[chosen as keyof typeof SINGLE_OUTPUT] : chosen;
  if (numClass !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `numClass is for multi:softprob and multi:softmax, not for ${objective.name}. Leave it out.`,
    );
  }
  if (isSoftmaxLink(objective.link))
    return { objective, data: withClasses(data, objective.outputs) };
  const binary =
    objective.link === "logistic" &&
    objective.name !== "reg:logistic" &&
    (objective.outputs ?? 1) === 1;
  return { objective, data: binary ? withTwoClasses(data) : data };
}

function inferredName({ schema }: DMatrix, numClass: number | undefined): ObjectiveName {
  if (numClass !== undefined || (schema.classes?.length ?? 0) > 2) return "multi:softprob";
  return schema.classes ? "binary:logistic" : "reg:squarederror";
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
      `${count} were declared. Correct the count, or leave numClass out to have it inferred.`,
  );
}
