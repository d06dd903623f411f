// Which of two classes is the positive one, and what each class weighs.
import {
  allCount,
  type ClassLabel,
  type Collective,
  counted,
  type LabelledRows,
  type Schema,
  show,
  showList,
  showOption,
} from "@gbt/core";
import { codeOf } from "@gbt/model/internal";
import { classWeights } from "./base-margin.js";
import { refuse } from "./check-plugins.js";
import type { BoosterSettings } from "./parameters.js";

const AFFIRMATIVE = /^(1|true|yes)$/i;

type Classes = readonly ClassLabel[];

/** Finds a class as a label in a table does. `option` gave it. */
function indexOfClass(classes: Classes | undefined, label: ClassLabel, option: string): number {
  const index = codeOf({ categories: classes?.map(String), caseless: true }, label);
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

/** The option `classWeight` as the text that a model records: "balanced", or JSON. */
export function classWeightText(given: BoosterSettings["classWeight"]): string | undefined {
  if (given === undefined || given === "balanced") return given;
  const entries = entriesOf(given);
  const isWeight = (value: unknown): boolean =>
    typeof value === "number" && Math.fround(value) > 0 && Math.fround(value) < Infinity;
  const bad = entries.find(([, weight]) => !isWeight(weight));
  if (entries.length > 0 && !bad) return JSON.stringify(Object.fromEntries(entries));
  return refuse(
    `${showOption("classWeight")} must be "balanced", or give labels weights above 0, as in {"yes": 5} or yes=5,no=1, ` +
      `but ${bad?.[0] ? `that of ${show(bad[0])} is ${show(bad[1])}` : `it is ${show(given)}`}.`,
  );
}

function entriesOf(given: string | object): [label: string, weight: unknown][] {
  if (given instanceof Map) return [...given].map(([label, weight]) => [String(label), weight]);
  if (typeof given !== "string") return Object.entries(given);
  if (!given.trimStart().startsWith("{"))
    return given.split(",").map((entry) => {
      const [, label = "", weight] = /^\s*(.*?)\s*=([^=]*)$/s.exec(entry) ?? [];
      return [label, Number.isNaN(Number(weight)) ? weight : Number(weight)];
    });
  try {
    return Object.entries(JSON.parse(given));
  } catch {
    return [];
  }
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
