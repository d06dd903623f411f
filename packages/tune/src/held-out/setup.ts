// The options that crossValidate, fitModel and search share.

import { boost } from "@gbt/booster";
import { inheritedSettings, refuseAbsentParameter } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  GbtError,
  type Given,
  type Metric,
  type OtherOptions,
  resolveParameters,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { checkModel, type Model } from "@gbt/model";
import type { ThreadEntry } from "@gbt/runtime/internal";
import { type FoldOptions, foldParameters, IN_TIME } from "../folds/folds.js";
import type { Learner, Options } from "../learner.js";
import type { Source } from "../rows/columns.js";
import type { Progress } from "../training/trial.js";
import type { HeldOutPredictions } from "./predictions.js";

/** How rows are held out. */
export interface HeldOutOptions extends Given<typeof foldParameters> {
  /** For folds in time: the column that orders the rows. Default: their order as given. */
  readonly time?: string;
  /** A table's column that names each row's fold. A row without one is always trained on. */
  readonly foldColumn?: string;
  readonly onProgress?: (progress: Progress) => unknown;
}

/** What to train on each fold, and how to score it. */
export interface LearnerOptions extends HeldOutOptions {
  readonly learner: Learner;
  /** Passed to the learner, under their camelCase names. `seed` also divides the rows. */
  readonly settings?: Options;
  /** A model that every run goes on from, and that it is compared with. It needs `metrics`. */
  readonly initModel?: Model;
  /** The learner's metrics, in its order, to score a starting model, or predictions after a threshold or calibration. */
  readonly metrics?: readonly Metric[];
  /** Of the learner's last metric. Default false. */
  readonly higherIsBetter?: boolean;
  /** Whether the metrics score an order within groups. Otherwise groups only shape the folds. Default false. */
  readonly ranks?: boolean;
  /** Whether whole labels are classes. Default: if the matrix has classes. */
  readonly classifies?: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning?: WarningHandler;
}

/** What `fitModel` and `search` take besides. */
export interface ChoiceOptions {
  /** Rows to score in place of folds. */
  readonly valid?: DMatrix;
  /** More settings for the learner. Each entry is tried, and the best is kept. */
  readonly variants?: readonly Options[];
}

/** What `tasks/plan.ts` adds. These are not public. */
export interface PlanOptions {
  /**
   * With this, folds run on several threads. It is the URL of a module whose default export calls
   * `serveFolds`. In a browser, it starts a Worker that passes each message's data to `serveFolds`,
   * and posts any message when that has settled.
   */
  readonly workerEntry?: ThreadEntry;
  readonly source?: Source;
  /** Whether the last metric is the training loss, and so should weigh the classes as training does. */
  readonly followsLoss?: boolean;
  /** In place of `variants`, if the folds are in time. */
  readonly variantsInTime?: readonly Options[];
  /** The objective's. */
  readonly hessianFactor?: number;
  /** `fitModel` gives this the out-of-fold predictions of the model that it returns. */
  readonly onHeldOut?: (predictions: HeldOutPredictions) => void;
}

export const heldOutOptions = { ...foldParameters, time: {}, foldColumn: {}, onProgress: {} };
export const choiceOptions = { valid: {}, variants: {} };

const LEARNER_OPTIONS = {
  ...heldOutOptions,
  learner: {},
  settings: {},
  initModel: {},
  metrics: {},
  higherIsBetter: {},
  ranks: {},
  classifies: {},
  signal: {},
  onWarning: {},
  workerEntry: {},
  source: {},
  followsLoss: {},
  hessianFactor: {},
  variantsInTime: {},
  onHeldOut: {},
};

/** The options, checked. */
export interface Setup
  extends PlanOptions,
    Pick<
      LearnerOptions,
      "learner" | "onProgress" | "signal" | "classifies" | "initModel" | "metrics"
    >,
    Pick<ChoiceOptions, "valid"> {
  readonly named: Options;
  /** For the learner: without `threads`, `rounds` and `earlyStoppingRounds`, which are the caller's to apply. */
  readonly settings: Options;
  readonly variants: readonly Options[];
  readonly threads: number;
  readonly rounds?: number;
  readonly patience?: number;
  readonly higherIsBetter: boolean;
  readonly ranks: boolean;
  readonly onWarning: WarningHandler;
  readonly foldOptions: FoldOptions;
}

export function setupOf(given: LearnerOptions, more: OtherOptions = {}): Setup {
  const named = canonicalOptions(given, { ...LEARNER_OPTIONS, ...more }, refuseAbsentParameter);
  const options = named as unknown as LearnerOptions & ChoiceOptions & PlanOptions;
  const { learner, time, foldColumn, onProgress, signal, classifies, valid, metrics } = options;
  const { higherIsBetter = false, ranks = false, onWarning = warnOnConsole } = options;
  const { workerEntry, source, followsLoss, hessianFactor, variants = [{}] } = options;
  checkType("learner", learner ?? null, "function");
  checkType("time", time, "string");
  checkType("foldColumn", foldColumn, "string");
  checkType("onProgress", onProgress, "function");
  checkSignal(signal);
  checkOneDivision(named);
  const { initModel } = options;
  if (initModel !== undefined) checkModel(initModel);
  if (options.keepSeenRows && !initModel)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("keepSeenRows")} has no use without ${showOption("initModel")}. Leave it out.`,
    );
  if (initModel && !metrics)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("initModel")} needs the learner's ${showOption("metrics")}, to score it with. Give them too.`,
    );
  const {
    threads: givenThreads,
    rounds,
    earlyStoppingRounds,
    ...settings
  } = options.settings ?? {};
  const {
    seed,
    threads,
    earlyStoppingRounds: patience,
  } = resolveParameters(boost.parameters, {
    rounds,
    earlyStoppingRounds,
    seed: settings.seed,
    threads: givenThreads,
  });
  return {
    named,
    learner,
    workerEntry,
    source,
    followsLoss,
    hessianFactor,
    variantsInTime: options.variantsInTime,
    onHeldOut: options.onHeldOut,
    threads,
    signal,
    onWarning,
    onProgress,
    initModel,
    settings: { ...(initModel && judgingSettings(initModel, settings)), ...settings },
    variants,
    metrics,
    patience,
    higherIsBetter,
    ranks,
    classifies,
    rounds: rounds as number | undefined,
    foldOptions: { ...resolveParameters(foldParameters, named), time, foldColumn, seed },
    valid,
  };
}

/** Refuses options that say in two ways which rows are held out. */
export function checkOneDivision(named: Options): void {
  const given = ["valid", "foldColumn", "split", ...IN_TIME, "folds"].filter(
    (name) => named[name] !== undefined,
  );
  const [first, second] = given;
  const timed = given.find((name) => IN_TIME.includes(name));
  const problem =
    (second &&
      (first === "valid" || first === "foldColumn") &&
      `${showOption(second)} has no use with ${showOption(first)}, which says what is held out`) ||
    (timed &&
      (named.split ?? "time") !== "time" &&
      `${showOption(timed)} has no use with ${named.split} folds`);
  if (problem) throw new GbtError("INVALID_PARAMETER", `${problem}. Leave it out.`);
}

/** The learner inherits all of a model's settings. These bear on how its runs are judged and cut, too. */
const JUDGED_BY = ["classWeight", "scalePosWeight", "rateDrop", "oneDrop"];

function judgingSettings(model: Model, given: Options): Options {
  const inherited = Object.entries(inheritedSettings(model, given));
  return Object.fromEntries(inherited.filter(([name]) => JUDGED_BY.includes(name)));
}
