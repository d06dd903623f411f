// Gives two classifiers one list of classes, so that one metric can score both.
import { namedPositiveClass } from "@gbt/booster/internal";
import {
  type ClassLabel,
  GbtError,
  isClassLink,
  isSoftmaxLink,
  log,
  positiveIndex,
  show,
  showList,
  showOption,
} from "@gbt/core";
import { Model } from "@gbt/model";
import type { ResultArray } from "@gbt/predict";
import type { OutputShape } from "../evaluation/options.js";
import { type Finding, findingOf } from "../findings.js";
import { mapPair, type Pair } from "./paired.js";

type Classes = readonly ClassLabel[];

/** So far below any other that its probability is 0. */
const MARGIN_OF_UNKNOWN_CLASS = -1e30;

export const OLD_AND_NEW = ["old", "new"] as const;

export interface SharedClasses {
  /** The new model's, and then those that only the old one has. */
  readonly classes: Classes;
  /** For each model, where its own are among them. */
  readonly places: Pair<readonly number[]>;
  /** Whether each class is to have a margin of its own. */
  readonly softmax: boolean;
  readonly findings: readonly Finding[];
}

export function withSchema(model: Model, changes: Partial<Model["schema"]>): Model {
  return new Model({ ...model, schema: { ...model.schema, ...changes } });
}

/** Another library's model knows its classes only so. */
const areIndices = (classes: Classes): boolean => classes.every((label, at) => label === at);

/** −1 for one that is not there. As in reading labels, true is 1, and letter case counts only where it must. */
function placesAmong(own: Classes, others: Classes): number[] {
  const loosely = (label: ClassLabel): string =>
    String(typeof label === "boolean" ? +label : label).toLowerCase();
  const isEnough = [own, others].every((all) => new Set(all.map(loosely)).size === all.length);
  const keyOf = isEnough ? loosely : String;
  const places = new Map(others.map((label, at) => [keyOf(label), at]));
  return own.map((label) => places.get(keyOf(label)) ?? -1);
}

/** If one model has the classes 0 and 1, and the other two others, the positive class says which of those is 1. */
export function withClassNames(models: Pair<Model>, positiveClass?: ClassLabel): Pair<Model> {
  return mapPair(models, (model, which) => {
    const [own, { classes }] = [model.classes, models[1 - which]];
    if (positiveClass === undefined || own?.length !== 2 || classes?.length !== 2) return model;
    if (!areIndices(own) || !placesAmong(own, classes).includes(-1)) return model;
    const one = namedPositiveClass(classes, positiveClass);
    const names = [...classes.filter((label) => label !== one), one];
    return withSchema(model, { classes: names, positiveClass: names[positiveIndex(model.schema)] });
  });
}

/** Undefined if the models can be scored as they are. */
export function sharedClasses(models: Pair<Model>): SharedClasses | undefined {
  const [old, own] = mapPair(models, (model) => model.classes);
  if (!old || !own) return undefined;
  const classes = [...own];
  const found = placesAmong(old, own);
  const places = [
    found.map((place, at) => (place < 0 ? classes.push(old[at]) - 1 : place)),
    [...own.keys()],
  ] as const;
  const isSame = old.length === own.length && old.every((label, at) => label === own[at]);
  if (isSame && models[0].outputs === models[1].outputs) return undefined;

  const isNested = classes.length === Math.max(old.length, own.length);
  const isApart = classes.length === old.length + own.length;
  const softmax = classes.length > 2;
  if (
    isApart ||
    (!isNested && [old, own].some(areIndices)) ||
    (softmax && !models.every(({ link }) => isClassLink(link)))
  ) {
    const canName = old.length === 2 && own.length === 2 && [old, own].some(areIndices);
    throw new GbtError(
      "INVALID_LABEL",
      `The old model's classes are ${showList(old)}, but the new one's are ${showList(own)}. ` +
        (canName
          ? `Give the label that 1 stands for as ${showOption("positiveClass")}.`
          : "Train both on the same labels."),
    );
  }
  const findings = OLD_AND_NEW.flatMap((name, which) => {
    const known = new Set(places[which]);
    const lacking = classes.filter((_, at) => !known.has(at));
    if (lacking.length === 0) return [];
    const listed =
      lacking.length === 1 ? `class ${show(lacking[0])}` : `classes ${showList(lacking)}`;
    return findingOf(
      "remark",
      "CATEGORIES",
      `The ${name} model does not know the ${listed}, and is taken to give a probability of 0 there.`,
    );
  });
  return { classes, places, softmax, findings };
}

/** What a model's shape becomes. A threshold is kept between two classes only. */
export function recastShape(
  { link, schema, threshold }: OutputShape,
  { classes, places, softmax }: SharedClasses,
  which: 0 | 1,
): OutputShape {
  if (softmax)
    return {
      link: "softmax",
      outputs: classes.length,
      schema: { ...schema, classes, positiveClass: undefined },
    };
  const positiveClass = classes[places[which][positiveIndex(schema)]];
  return {
    link: isSoftmaxLink(link) ? "logistic" : link,
    outputs: 1,
    schema: { ...schema, classes, positiveClass },
    threshold,
  };
}

/** Margins that give the same probabilities in that shape; or for a metric of classes, the same classes. */
export function recastMargins(
  margins: ResultArray,
  { outputs, schema, threshold }: OutputShape,
  { classes, places, softmax }: SharedClasses,
  which: 0 | 1,
  stepwise = false,
): ResultArray {
  const own = places[which];
  const rows = margins.length / outputs;
  // A lone margin is the second class's, against the first's 0.
  const marginOf = (row: number, index: number): number =>
    outputs === 1 ? index && margins[row] : margins[row * outputs + index];
  if (!softmax)
    return Float32Array.from(
      { length: rows },
      (_, row) => marginOf(row, own.indexOf(1)) - marginOf(row, own.indexOf(0)),
    );
  const out = new Float32Array(rows * classes.length).fill(MARGIN_OF_UNKNOWN_CLASS);
  const limit = -MARGIN_OF_UNKNOWN_CLASS / 2;
  const odds = stepwise && threshold !== undefined ? log(threshold) - log(1 - threshold) : 0;
  const handicap = Math.max(-limit, Math.min(limit, odds));
  const positive = positiveIndex(schema);
  for (let row = 0; row < rows; row++)
    for (let index = 0; index < own.length; index++)
      out[row * classes.length + own[index]] =
        marginOf(row, index) - (index === positive ? handicap : 0);
  return out;
}
