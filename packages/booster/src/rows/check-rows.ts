import {
  allMax,
  classCount,
  counted,
  GbtError,
  isSoftmaxLink,
  type Objective,
  remark,
  type Schema,
  shortestFloat32,
  show,
  showColumn,
  showColumns,
  showList,
  showOption,
} from "@gbt/core";
import { classLabels } from "@gbt/core/internal";
import type { Tree } from "@gbt/model";
import type { Plan } from "../plan/plan.js";
import type { KeptRows } from "./kept-rows.js";

/** Refuses the first label that `user`, an objective or a metric, cannot work with. */
export function checkLabels(
  { labels, targets, place }: KeptRows,
  user: string,
  { labels: rule, intervals }: Pick<Objective, "labels" | "intervals">,
): void {
  const refuse = (at: number, problem: string): never => {
    throw new GbtError(
      "INVALID_LABEL",
      `At ${place(Math.floor(at / targets))}, the label is ${shortestFloat32(labels[at])}, but ${problem}.`,
    );
  };
  const bad = rule ? labels.findIndex((label) => !rule.accepts(label)) : -1;
  if (bad >= 0)
    refuse(
      bad,
      `${user} needs ${rule?.expected}. Recode the labels, or use something other than ${user}`,
    );
  if (!intervals) {
    const infinite = targets > 1 ? labels.indexOf(Infinity) : -1;
    if (infinite >= 0)
      refuse(infinite, `${user} needs finite labels. For bounds on a time, use survival:aft`);
    return;
  }
  for (
    let lower = 0, upper = targets - 1;
    upper < labels.length;
    lower += targets, upper += targets
  ) {
    if (labels[upper] < labels[lower])
      refuse(
        upper,
        `it is an upper bound, and the lower is ${shortestFloat32(labels[lower])}. Give the lower bound first, and Infinity for no upper`,
      );
    if (labels[upper] === 0)
      refuse(upper, `${user} needs times above 0. Only a lower bound may be 0`);
  }
}

export function checkGroups({ groups }: KeptRows, user: string, data: string): void {
  if (!groups) {
    throw new GbtError(
      "INVALID_GROUP",
      `${data} has no ranking groups, but ${user} needs them. Name their column with ${showOption("group")}, ` +
        "give a DMatrix its groups, or write qid on each line of a LibSVM file.",
    );
  }
}

/** Refuses data that lacks a side column which `user` reads. */
export function checkSide(
  { side = {} }: Pick<KeptRows, "side">,
  user: string,
  data: string,
  names: readonly string[] = [],
): void {
  const lacking = names.find((name) => !Object.hasOwn(side, name));
  if (lacking === undefined) return;
  throw new GbtError(
    "MISSING_COLUMN",
    `${data} has no side column ${showColumn(lacking)}, but ${user} needs it. Give a table with that column, or a DMatrix made with it.`,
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

export type LabelRange = readonly [least: number, greatest: number];

function rangeOf(labels: Float32Array, first: number, stride: number): LabelRange {
  const range: [number, number] = [Infinity, -Infinity];
  for (let at = first; at < labels.length; at += stride) {
    if (labels[at] < range[0]) range[0] = labels[at];
    if (labels[at] > range[1]) range[1] = labels[at];
  }
  return range;
}

/** Each target's, over all processes. */
export async function labelRanges(
  { labels, targets }: KeptRows,
  { collective }: Plan,
): Promise<LabelRange[]> {
  const extremes: number[] = [];
  for (let target = 0; target < targets; target++) {
    const [least, greatest] = rangeOf(labels, target, targets);
    extremes.push(-least, greatest);
  }
  const overall = await allMax(collective, extremes);
  return Array.from({ length: targets }, (_, target) => [
    -overall[2 * target],
    overall[2 * target + 1],
  ]);
}

/** Refuses labels that leave no classes to tell apart, or nothing to rank. */
export function checkLabelsDiffer(
  schema: Schema,
  [least, greatest]: LabelRange,
  { objective, outputs }: Plan,
): void {
  if (least !== greatest) return;
  const { classes } = schema;
  const isClass = classes || least === 0 || least === 1 || outputs > 1;
  if (classCount(objective.link, outputs) > 0 && isClass)
    throw oneClass(schema, classes?.[least] ?? least);
  if (objective.scope === "group") throw sameLabels(schema, least);
}

/** Checks that the labels suit the objective, and returns the classes that the model will have. */
export function checkClasses(
  rows: KeptRows,
  schema: Schema,
  { objective, outputs }: Plan,
): Schema["classes"] {
  const { name, link } = objective;
  const count = classCount(link, outputs);
  const { classes } = schema;
  if (classes && classes.length !== count) {
    throw new GbtError(
      "INVALID_LABEL",
      `${labelsIn(schema)} are ${counted(classes.length, "class", "classes")} (${showList(classes)}), but ${name} ` +
        `${count === 0 ? "predicts numbers" : `is set up for ${count}`}. ` +
        "Use binary:logistic for two classes and multi:softprob for more, or give numeric labels.",
    );
  }
  const labels = objective.labels ?? (isSoftmaxLink(link) ? classLabels(outputs) : undefined);
  checkLabels(rows, name, { labels, intervals: objective.intervals });
  return count === 0 ? undefined : (classes ?? Array.from({ length: count }, (_, index) => index));
}

function labelsIn({ target }: Schema): string {
  return target === undefined ? "The labels" : `The labels in ${showColumns([target].flat())}`;
}

export function oneClass(schema: Schema, only: unknown): GbtError {
  return new GbtError(
    "INVALID_LABEL",
    `${labelsIn(schema)} hold only one class, ${show(only)}. Classification needs rows of at least two.`,
  );
}

export function sameLabels(schema: Schema, only: number): GbtError {
  return new GbtError(
    "INVALID_LABEL",
    `${labelsIn(schema)} are all the same, ${shortestFloat32(only)}, so there is nothing to learn. Check that this is the column to predict.`,
  );
}

/** A mean hessian below this, per unit of weight, is next to no curvature. */
const FLAT = 0.05;

/** Small weights, or a loss without curvature, can leave too little hessian for any split. */
export function warnIfTooLight(
  trees: readonly Tree[],
  weight: number,
  weighted: boolean,
  { settings: { minChildWeight, subsample }, objective, outputs, onWarning }: Plan,
): void {
  const rootHess = trees.reduce(
    (most, { cover, output }) => Math.max(most, cover[0] / (output === "all" ? outputs : 1)),
    0,
  );
  const flat =
    rootHess < FLAT * subsample * weight &&
    objective.link === "identity" &&
    !objective.appliesWeights;
  const blocked =
    rootHess < 2 * minChildWeight ||
    (flat && minChildWeight > 0 && trees.every(({ left }) => left.length === 1));
  if (!blocked) return;
  const remedy = flat
    ? `${objective.name} has almost no curvature at these residuals. Give it a larger hessian (huberSlope, or let defineObjective smooth its loss), rescale the labels`
    : weighted
      ? `Set ${showOption("weightUnit")} to the mean weight`
      : "Use more rows";
  remark(
    onWarning,
    "SETTINGS",
    `${showOption("minChildWeight")} is ${minChildWeight}, but the first tree's rows together have ` +
      `a hessian of only ${Number(rootHess.toPrecision(3))}, which blocks its splits. ` +
      `${remedy}, ${subsample < 1 ? `raise ${showOption("subsample")}, ` : ""}or lower ${showOption("minChildWeight")}.`,
  );
}

export function warnIfTooFew(rows: number, { settings, onWarning }: Plan): void {
  const { minDataInLeaf, subsample } = settings;
  const drawn = Math.round(rows * subsample);
  if (drawn >= 2 * minDataInLeaf) return;
  remark(
    onWarning,
    "SETTINGS",
    `${showOption("minDataInLeaf")} is ${minDataInLeaf}, but a tree has only ${drawn} rows, which blocks its splits. Lower it.`,
  );
}
