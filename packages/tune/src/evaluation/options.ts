// The options of every call that scores a model on labelled rows.
import { namedPositiveClass, sideOf } from "@gbt/booster/internal";
import {
  type ClassLabel,
  checkType,
  GbtError,
  isClassLink,
  type Metric,
  positiveIndex,
  resolveParameters,
  showOption,
} from "@gbt/core";
import type { TableOptions } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Predictor, PredictorOptions } from "@gbt/predict";

export type LabelOptions = Pick<
  TableOptions,
  "target" | "labels" | "group" | "weight" | "side" | "dropInvalidRows"
>;

export interface ScoringOptions extends PredictorOptions, LabelOptions {
  /** Default: the model's own. */
  readonly positiveClass?: ClassLabel;
  readonly threshold?: number;
}

/** How margins become predictions and classes. */
export type OutputShape = Pick<Model, "link" | "outputs" | "schema" | "threshold">;

const DECISION = {
  positiveClass: { type: "label", help: "" },
  threshold: { type: "number", min: 0, max: 1, help: "" },
} as const;

export const scoringOptions = {
  ...DECISION,
  target: {},
  labels: {},
  group: {},
  weight: {},
  side: {},
  dropInvalidRows: {},
};

export function labelOptions({ options }: Predictor): LabelOptions {
  const { target, labels, group, weight, side = [], dropInvalidRows }: LabelOptions = options;
  checkType("group", group, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  const needed = [options.metrics, options.metric]
    .flat()
    .flatMap((metric) => (metric && typeof metric === "object" ? sideOf(metric as Metric) : []));
  return { target, labels, group, weight, side: [side, needed].flat(), dropInvalidRows };
}

/** The model's own, with any positive class or threshold that is given. */
export function shapeOf({ model, options }: Pick<Predictor, "model" | "options">): OutputShape {
  const { positiveClass, threshold } = resolveParameters(DECISION, options);
  const { classes, link, outputs } = model;
  if (threshold !== undefined && !(classes?.length === 2 && isClassLink(link)))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("threshold")} is for a model of the probabilities of two classes. Leave it out.`,
    );
  const own =
    positiveClass === undefined
      ? model
      : withPositiveClass(model, namedPositiveClass(classes, positiveClass));
  return { link, outputs, schema: own.schema, threshold: threshold ?? own.threshold };
}

/** The same predictions, spoken of in terms of this class. */
export function withPositiveClass(given: OutputShape, positiveClass: ClassLabel): OutputShape {
  const { link, outputs, threshold } = given;
  const schema = { ...given.schema, positiveClass };
  const turns = positiveIndex(schema) !== positiveIndex(given.schema) && threshold !== undefined;
  return { link, outputs, schema, threshold: turns ? 1 - threshold : threshold };
}
