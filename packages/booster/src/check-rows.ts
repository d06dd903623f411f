import {
  GbtError,
  type LabelRule,
  type Schema,
  shortestFloat32,
  type WarningHandler,
} from "@gbt/core";
import { allMax, classLabels, counted, show, showList } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { isClassLink, isSoftmaxLink } from "@gbt/model/internal";
import type { Plan } from "./options.js";

/** Refuses the first label that `user`, an objective or a metric, cannot work with. */
export function checkLabels(
  { labels, place }: KeptRows,
  user: string,
  rule: LabelRule | undefined,
): void {
  const row = rule ? labels.findIndex((label) => !rule.accepts(label)) : -1;
  if (row === -1) return;
  throw new GbtError(
    "INVALID_LABEL",
    `At ${place(row)}, the label is ${shortestFloat32(labels[row])}, but ${user} needs ` +
      `${rule?.expected}. Recode the labels, or use something other than ${user}.`,
  );
}

/** Refuses data with no row to use. `given` counts the rows before zero weights were dropped. */
export function checkNotEmpty(name: string, kept: number, given: number): void {
  if (kept > 0) return;
  throw given === 0
    ? new GbtError("INVALID_SHAPE", `${name} has no rows.`)
    : new GbtError(
        "INVALID_WEIGHT",
        `${name} has a total weight of zero: every row has zero weight or was skipped. ` +
          "Give some rows a positive weight.",
      );
}

/** The least and greatest label in all processes. */
export async function labelRange(
  { labels }: KeptRows,
  { collective }: Plan,
): Promise<[number, number]> {
  let least = Infinity;
  let greatest = -Infinity;
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] < least) least = labels[row];
    if (labels[row] > greatest) greatest = labels[row];
  }
  const [negatedLeast, overall] = await allMax(collective, [-least, greatest]);
  return [-negatedLeast, overall];
}

/** Checks that the labels suit the objective, and returns the classes that the model will have. */
export function checkClasses(
  rows: KeptRows,
  schema: Schema,
  [least, greatest]: readonly number[],
  { objective, outputs }: Plan,
): Schema["classes"] {
  const { name, link } = objective;
  const count = isSoftmaxLink(link)
    ? outputs
    : outputs === 1 && (isClassLink(link) || link === "step")
      ? 2
      : 0;
  const { classes } = schema;
  if (count > 0 && least === greatest && (classes || least === 0 || least === 1 || outputs > 1)) {
    throw oneClass(schema, classes?.[least] ?? least);
  }
  if (classes && classes.length !== count) {
    throw new GbtError(
      "INVALID_LABEL",
      `${labelsIn(schema)} are ${counted(classes.length, "class", "classes")} (${showList(classes)}), but ${name} ` +
        `${count === 0 ? "predicts numbers" : `is set up for ${count}`}. ` +
        "Use binary:logistic for two classes and multi:softprob for more, or give numeric labels.",
    );
  }
  checkLabels(
    rows,
    name,
    objective.labels ?? (isSoftmaxLink(link) ? classLabels(outputs) : undefined),
  );
  return count === 0 ? undefined : (classes ?? Array.from({ length: count }, (_, index) => index));
}

function labelsIn({ target }: Schema): string {
  return target === undefined ? "The labels" : `The labels in ${show(target)}`;
}

export function oneClass(schema: Schema, only: unknown): GbtError {
  return new GbtError(
    "INVALID_LABEL",
    `${labelsIn(schema)} hold only one class, ${show(only)}. Classification needs rows of at least two.`,
  );
}

/** Weights are not normalised, so small ones can leave too little hessian for any split. */
export function warnIfTooLight(
  rootHess: number,
  { minChildWeight, subsample }: Plan["settings"],
  weighted: boolean,
  warn: WarningHandler,
): void {
  if (rootHess >= 2 * minChildWeight) return;
  const remedy = weighted ? "Rescale the weights to average 1" : "Use more rows";
  warn(
    `minChildWeight (min_child_weight) is ${minChildWeight}, but the first tree's rows together have ` +
      `a hessian of only ${Number(rootHess.toPrecision(3))}, which blocks every split. ` +
      `${remedy}, ${subsample < 1 ? "raise subsample, " : ""}or lower minChildWeight.`,
  );
}
