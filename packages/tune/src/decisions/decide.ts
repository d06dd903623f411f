// What turns a model's margins into decisions. All of it is learned from out-of-fold predictions.
import {
  checkType,
  type Declarations,
  didYouMean,
  GbtError,
  type Given,
  isClassLink,
  resolveParameters,
  show,
  showList,
  showOption,
  taskOf,
} from "@gbt/core";
import { type Model as AnyModel, Model } from "@gbt/model";
import { scoredRows } from "../folds/folds.js";
import { type Decided, type OutOfFold, scoresOf } from "../held-out/out-of-fold.js";
import type { HeldOutRun, Scored } from "../held-out/run.js";
import type { Setup } from "../held-out/setup.js";
import type { Learner, Options } from "../learner.js";
import type { Scores } from "../scores.js";
import {
  type Calibration,
  calibratedMargins,
  calibratedModel,
  calibrationOf,
} from "./calibration.js";
import { checkLevel, intervalOf } from "./intervals.js";
import {
  bestThreshold,
  type ConfusionMatrix,
  CRITERIA,
  type Criterion,
  confusionAt,
  leastCost,
  outcomesOf,
} from "./threshold.js";

const cost = { type: "number", above: 0 } as const;
const decisionParameters = {
  falsePositiveCost: { ...cost, help: "Chooses the threshold of least cost. Default 1." },
  falseNegativeCost: { ...cost, help: "Likewise." },
  calibrate: { type: "boolean", help: "Makes probabilities match how often each class occurs." },
  interval: {
    type: "number",
    above: 0,
    below: 1,
    help: "The share of new rows that prediction intervals are to hold.",
  },
} as const satisfies Declarations;

export const decisionOptions = { ...decisionParameters, threshold: {} };

/** What to settle from the out-of-fold predictions: a threshold, intervals or calibration. */
export interface DecisionOptions extends Given<typeof decisionParameters> {
  /** The probability from which the positive class is predicted, or the metric that is to choose it. */
  readonly threshold?: number | keyof typeof CRITERIA;
}

export interface DecisionSummary {
  readonly threshold?: number;
  /** Of the held-out rows, at the threshold. */
  readonly confusion?: ConfusionMatrix;
  readonly calibration?: Calibration;
  /** The level of the model's intervals. */
  readonly interval?: number;
}

/** The options, checked. */
export interface Decisions {
  readonly threshold?: number | Criterion;
  readonly calibrate?: boolean;
  readonly interval?: number;
  /** The first option that asked for any of them. */
  readonly asked?: string;
}

function refuse(message: string): never {
  throw new GbtError("INVALID_PARAMETER", message);
}

export function decisionsOf(named: Options): Decisions {
  const { falsePositiveCost, falseNegativeCost, calibrate, interval } = resolveParameters(
    decisionParameters,
    named,
  );
  const { threshold } = named;
  const asked = ["threshold", ...Object.keys(decisionParameters)].find(
    (name) => (named[name] ?? false) !== false,
  );
  const costed = Object.entries({ falsePositiveCost, falseNegativeCost }).find(([, own]) => own);
  if (costed && threshold !== undefined)
    refuse(
      `${showOption(costed[0])} chooses the threshold, so it cannot go with ${showOption("threshold")}. Leave one out.`,
    );
  const others = { calibrate, interval, asked };
  if (costed)
    return { ...others, threshold: leastCost(falsePositiveCost ?? 1, falseNegativeCost ?? 1) };
  if (
    threshold === undefined ||
    (typeof threshold === "number" && threshold >= 0 && threshold <= 1)
  )
    return { ...others, threshold };
  const names = Object.keys(CRITERIA);
  if (names.includes(threshold as string))
    return { ...others, threshold: CRITERIA[threshold as keyof typeof CRITERIA] };
  return refuse(
    `${showOption("threshold")} must be a probability from 0 to 1, or one of ${showList(names)}, but it is ${show(threshold)}.` +
      `${didYouMean(String(threshold), names)} To favour precision or recall, give ${showOption("falsePositiveCost")} or ${showOption("falseNegativeCost")}.`,
  );
}

/** Refuses, before any training, what such a model cannot have. */
export function checkDecisions(
  decisions: Decisions,
  { shape, examined }: HeldOutRun,
  setup: Setup,
): void {
  const { threshold, calibrate, interval, asked } = decisions;
  const { classes, link, outputs, objective } = shape;
  const chances = classes && isClassLink(link);
  const model = `${objective.name} predicts ${chances ? `${classes.length} classes` : "no probabilities of classes"}`;
  if (threshold !== undefined && !(chances && classes.length === 2))
    refuse(
      `${showOption(asked as string)} is for the probabilities of two classes, but ${model}. Leave it out.`,
    );
  if (calibrate && !chances)
    refuse(`${showOption("calibrate")} is for probabilities, but ${model}. Leave it out.`);
  if ((threshold !== undefined || calibrate) && !setup.metrics)
    refuse(
      `${showOption(asked as string)} needs the learner's ${showOption("metrics")}, to score with. Give them too.`,
    );
  if (interval === undefined) return;
  if (outputs > 1 || taskOf({ ...objective, link }) !== "regression")
    refuse(
      `${showOption("interval")} is for a regression with one output, which ${objective.name} is not here. Leave it out.`,
    );
  checkType("spreadLearner", setup.named.spreadLearner ?? null, "function");
  checkLevel(interval, examined.folds);
}

export interface DecidedModel {
  readonly model: AnyModel;
  readonly summary: DecisionSummary;
  /** By fold, if the decisions change them. */
  readonly scores?: Scores;
}

export async function decide(
  model: AnyModel,
  decisions: Decisions,
  {
    run,
    scored,
    setup,
    refitted,
  }: { run: HeldOutRun; scored: Scored; setup: Setup; refitted: boolean },
): Promise<DecidedModel> {
  if (!decisions.asked && !setup.onHeldOut) return { model, summary: {} };
  const predicted = await scored.outOfFold();
  const { interval: level } = decisions;
  const learner = setup.named.spreadLearner as Learner;
  const intervals =
    level === undefined
      ? undefined
      : await intervalOf(predicted, run.examined, { level, learner, model, refitted }, setup);
  const bounded = intervals ? new Model({ ...model, interval: intervals.interval }) : model;
  const rows = scoredRows(predicted.folds);
  const { margins, threshold, calibration } = learnedFrom(rows, predicted, decisions);
  setup.onHeldOut?.({
    rows: predicted.heldOut,
    scored: rows,
    margins,
    bounds: intervals?.heldOutBounds(),
  });
  if (decisions.threshold === undefined && !decisions.calibrate)
    return { model: bounded, summary: { interval: level } };

  const { scoredIn, count } = predicted.folds;
  // Each fold is scored under what the others would choose, so that the choice cannot flatter it.
  const scores = await scoresOf(predicted, setup.metrics ?? [], (fold) =>
    count === 1
      ? { margins, threshold }
      : learnedFrom(
          rows.filter((row) => scoredIn[row] !== fold),
          predicted,
          decisions,
        ),
  );
  const calibrated = calibration ? calibratedModel(bounded, calibration) : bounded;
  const confusion =
    threshold === undefined
      ? undefined
      : confusionAt(outcomesOf(predicted, margins, rows), threshold);
  return {
    model: new Model({ ...calibrated, threshold }),
    summary: { threshold, confusion, calibration, interval: level },
    scores,
  };
}

function learnedFrom(
  rows: Uint32Array,
  predicted: OutOfFold,
  { calibrate, threshold: given }: Decisions,
): Decided & { readonly calibration?: Calibration } {
  const calibration = calibrate ? calibrationOf(predicted, rows) : undefined;
  const margins = calibration ? calibratedMargins(predicted, calibration) : predicted.margins;
  const threshold =
    typeof given === "function"
      ? bestThreshold(outcomesOf(predicted, margins, rows), given)
      : given;
  return { margins, threshold, calibration };
}
