// Which of two classes is the positive one, and what each class weighs.

import {
  allCount,
  type ClassLabel,
  type Collective,
  counted,
  ExactSum,
  type LabelledRows,
  positiveIndex,
  ranges,
  type Schema,
  show,
  showList,
  showOption,
  singleProcess,
} from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { categoryCode } from "@gbt/model";
import { classWeightText } from "../settings/class-weight-text.js";
import type { BoosterSettings } from "../settings/parameters.js";
import { refuse } from "../settings/refuse.js";
import { keptRows } from "./kept-rows.js";

const AFFIRMATIVE = /^(1|true|yes)$/i;
/** Each exact sum takes up to 4 KiB. */
const SUMS_AT_ONCE = 2048;

type Classes = readonly ClassLabel[];

/** Finds a class as a label in a table does. `option` gave it. */
function indexOfClass(classes: Classes | undefined, label: ClassLabel, option: string): number {
  const index = categoryCode({ categories: classes?.map(String), caseless: true }, label);
  if (index >= 0) return index;
  return refuse(
    `${showOption(option)} names ${show(label)}, but ` +
      (classes
        ? `the classes are ${showList(classes)}. Name one of those.`
        : "the model predicts no classes. Leave it out, or give an objective that classifies."),
  );
}

/** The class that the option `positiveClass` names. */
export function namedPositiveClass(classes: Classes | undefined, given: ClassLabel): ClassLabel {
  const index = indexOfClass(classes, given, "positiveClass");
  if (classes?.length === 2) return classes[index];
  return refuse(
    `${showOption("positiveClass")} is for two classes, but there are ${counted(classes?.length ?? 0, "class", "classes")}, whose metrics are averaged. Leave it out.`,
  );
}

/** The one that is given or settled already; else 1, true or yes; else the one with fewer rows, or the second. */
export async function positiveClassOf(
  { classes, positiveClass }: Schema,
  labels: Float32Array,
  given: ClassLabel | undefined,
  collective: Collective,
): Promise<ClassLabel | undefined> {
  if (given !== undefined) return namedPositiveClass(classes, given);
  if (classes?.length !== 2 || positiveClass !== undefined) return positiveClass;
  const affirmative = classes.findLast((label) => AFFIRMATIVE.test(String(label)));
  if (affirmative !== undefined) return affirmative;
  let second = 0;
  for (let row = 0; row < labels.length; row++) second += labels[row];
  const counts = await allCount(collective, [labels.length - second, second]);
  return classes[counts[0] < counts[1] ? 0 : 1];
}

/** The factor on the weight of each class's rows. "balanced" gives all the same total, and keeps the sum. */
export async function classFactors(
  classes: Classes | undefined,
  rows: LabelledRows,
  given: NonNullable<BoosterSettings["classWeight"]>,
  collective: Collective,
): Promise<number[]> {
  const [fractions] = await allCount(collective, [+!rows.labels.every(Number.isInteger)]);
  if (!classes || fractions > 0)
    return refuse(
      `${showOption("classWeight")} needs labels that are classes, and an objective that predicts them. Leave it out, or weigh the rows with ${showOption("weight")}.`,
    );
  const text = classWeightText(given) as string;
  if (text === "balanced") {
    const totals = await classWeights(rows, classes.length, collective);
    const present = totals.filter((total) => total > 0);
    const even = present.reduce((sum, total) => sum + total) / present.length;
    return totals.map((total) => (total > 0 ? even / total : 1));
  }
  const factors = classes.map(() => 1);
  for (const [label, weight] of Object.entries<number>(JSON.parse(text)))
    factors[indexOfClass(classes, label, "classWeight")] = weight;
  return factors;
}

/** Each row's weight, times its class's factor. */
export function timesClassFactors(
  { labels, weights }: Pick<LabelledRows, "labels" | "weights">,
  factors: readonly number[],
): Float32Array {
  return labels.map((label, row) => (factors[label] ?? 1) * (weights ? weights[row] : 1));
}

/** Gives any rows the weights that training on `data` would, under `classWeight` and `scalePosWeight`. */
export async function classWeigher(
  data: MatrixData,
  schema: Schema,
  {
    classWeight,
    scalePosWeight = 1,
  }: Partial<Pick<BoosterSettings, "classWeight" | "scalePosWeight">>,
): Promise<(rows: MatrixData) => MatrixData> {
  const { classes } = schema;
  const factors = classWeight
    ? await classFactors(classes, keptRows(data), classWeight, singleProcess)
    : (classes ?? [0, 1]).map(() => 1);
  factors[positiveIndex(schema)] *= scalePosWeight;
  return (rows) => ({
    ...rows,
    weights: timesClassFactors({ labels: labelsOf(rows), weights: rows.weights }, factors),
  });
}

/** Each class's exact weight, over all processes. */
export async function classWeights(
  { labels, weights }: LabelledRows,
  classes: number,
  collective: Collective,
): Promise<number[]> {
  const counts = weights ? [] : countLabels(labels, classes);
  const exact: number[] = [];
  for (const [first, end] of ranges(classes, SUMS_AT_ONCE)) {
    const sums = Array.from({ length: end - first }, () => new ExactSum());
    for (const [at, count] of counts.slice(first, end).entries()) sums[at].add(count);
    weights?.forEach((weight, row) => {
      if (labels[row] >= first && labels[row] < end) sums[labels[row] - first].add(weight);
    });
    for (const sum of sums) exact.push(await sum.total(collective));
  }
  return exact;
}

function countLabels(labels: Float32Array, classes: number): number[] {
  const counts = new Array<number>(classes).fill(0);
  for (let row = 0; row < labels.length; row++) counts[labels[row]]++;
  return counts;
}
