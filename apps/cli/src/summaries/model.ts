// What train and fit say of the model that they made.
import type { Model } from "@gbt/kit";
import { formatList, plural } from "../terminal/print.js";

export interface Summary {
  readonly model: string;
  readonly objective: string;
  readonly target?: Model["schema"]["target"];
  readonly classes?: Model["classes"];
  readonly positiveClass?: Model["schema"]["positiveClass"];
  readonly rows: number;
  readonly features: readonly { readonly name: string; readonly levels?: number }[];
  readonly rounds: number;
  readonly bestRound?: number;
  /** At the best round, or else the last. */
  readonly scores: Record<string, Record<string, number>>;
  readonly seconds: number;
}

export function summarise(model: Model, path: string, rows: number, seconds: number): Summary {
  const { schema, classes, rounds, bestRound } = model;
  const scores: Summary["scores"] = Object.create(null);
  for (const { data, metric, scores: curve } of model.history) {
    const score = curve[(bestRound ?? rounds) - 1];
    if (score !== undefined) scores[data] = { ...scores[data], [metric]: score };
  }
  const features = schema.features.map(({ name, levels }) => ({ name, levels }));
  return {
    model: path,
    objective: model.objective.name,
    target: schema.target,
    classes,
    positiveClass: schema.positiveClass,
    rows,
    features,
    rounds,
    bestRound,
    scores,
    seconds,
  };
}

export function modelFields({
  target,
  classes,
  positiveClass,
  rows,
  features,
}: Summary): [label: string, value: string][] {
  const categorical = features
    .filter(({ levels }) => levels !== undefined)
    .map(({ name, levels }) => `${name} (${levels})`);
  return [
    ["data", `${plural(rows, "row")} read, ${plural(features.length, "feature")}`],
    ...(categorical.length > 0
      ? [["categorical", formatList(categorical)] as [string, string]]
      : []),
    [
      "target",
      formatList([target ?? "label"].flat()) + (classes ? `: ${formatList(classes)}` : ""),
    ],
    ...positiveFields({ positiveClass }),
  ];
}

export function positiveFields({
  positiveClass,
}: Pick<Summary, "positiveClass">): [label: string, value: string][] {
  return positiveClass === undefined
    ? []
    : [["positive", `${positiveClass}; --positive-class overrides`]];
}

/** The metrics that would be different for the other class. */
const OF_POSITIVE_CLASS = /^(aucpr|precision|recall|f1|error@.*)$/;

/** The line that names the positive class, if any of these metrics depends on it. */
export function positiveFieldFor(
  positive: unknown,
  metrics: readonly string[],
): [string, string][] {
  return positive !== undefined && metrics.some((name) => OF_POSITIVE_CLASS.test(name))
    ? [["positive", String(positive)]]
    : [];
}
