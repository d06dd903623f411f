import {
  type Collective,
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  type Metric,
  type Objective,
  resolveParameters,
  type SplitFinder,
  type Storage,
  show,
  showOption,
  singleProcess,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { checkModel, type Model } from "@gbt/model";
import { refuseAbsentParameter } from "./absent-parameters.js";
import { checkMetrics, checkObjectiveShape, outputsOf, refuse } from "./check-plugins.js";
import { checkCombination } from "./check-settings.js";
import type { CheckpointStore, Resumed } from "./checkpoints.js";
import { classWeightText } from "./classes.js";
import { type EnsembleRule, ensembleRuleOf } from "./ensemble-rule.js";
import { type BoostingMethod, methodOf } from "./methods.js";
import { type BoosterSettings, boosterParameters } from "./parameters.js";
import { type RateOptions, type Schedule, scheduleOf } from "./schedule.js";
import {
  checkInitModel,
  checkRefresh,
  inheritedSettings,
  usualSettings,
} from "./starting-model/inherit.js";
import { roundsOf } from "./starting-model/kept.js";

export interface RoundReport {
  /** The round just finished, from 1, and the last to come. Both count those of `initModel`. */
  readonly round: number;
  readonly rounds: number;
  /** By data set, then by metric: `scores.valid.rmse`. */
  readonly scores: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** With early stopping, the best round so far. */
  readonly bestRound?: number;
}

export interface BoostOptions extends Given<Omit<typeof boosterParameters, "eta">>, RateOptions {
  readonly objective: Objective;
  readonly splitFinder: SplitFinder;
  /** A model to train on from: the result has its trees, up to its best round, and `rounds` more. Its settings are the defaults. */
  readonly initModel?: Model;
  readonly xgb_model?: Model;
  /** Add no trees to `initModel`, but keep its splits and fit its leaves to these rows. */
  readonly refresh?: boolean;
  /** Data to score after each round: one set, called "valid", or several by name. */
  readonly valid?: DMatrix | Readonly<Record<string, DMatrix>>;
  /** Scored on `valid`; without it, on the training data, as "train". */
  readonly metrics?: readonly Metric[];
  /** Called, and awaited, after each round. Return "stop" to finish with the rounds so far. */
  readonly onRound?: (report: RoundReport) => unknown;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Trains one model over several processes, each passing its own rows under the same schema. */
  readonly collective?: Collective;
  /** Saves the rounds as they are done, and resumes from them, to the same model as without a break. */
  readonly checkpoint?: CheckpointStore;
  /** A limit on memory, and the disk for bins that do not fit: see `withStorage` in @gbt/io. */
  readonly storage?: Storage;
}

/** The options, checked, with their defaults. */
export interface Plan
  extends Pick<
    BoostOptions,
    "objective" | "splitFinder" | "onRound" | "signal" | "initModel" | "checkpoint" | "storage"
  > {
  readonly settings: BoosterSettings;
  readonly method: BoostingMethod;
  readonly ensembleRule: EnsembleRule;
  /** The names of the settings that the caller gave. */
  readonly stated: ReadonlySet<string>;
  /** The checkpoint to go on from. */
  readonly resumed?: Resumed;
  /** The model whose leaves are fitted again, in place of growing trees. */
  readonly refreshed?: Model;
  readonly outputs: number;
  /** Whether one tree serves all the outputs; and how many, or how many mixtures of them, its splits are fitted to. */
  readonly vectorLeaves: boolean;
  readonly searchedOutputs: number;
  readonly schedule: Schedule;
  readonly valid: readonly (readonly [name: string, data: DMatrix])[];
  readonly metrics: readonly Metric[];
  readonly onWarning: WarningHandler;
  readonly collective: Collective;
}

/** The options that pass through `train` unchanged. */
export const runOptions = {
  initModel: { aliases: ["xgb_model"] },
  refresh: {},
  onRound: {},
  signal: {},
  onWarning: {},
};

const OTHER_OPTIONS = {
  objective: {},
  splitFinder: {},
  valid: {},
  metrics: {},
  collective: {},
  checkpoint: {},
  storage: {},
  ...runOptions,
};

/** `targets` is the data's number of labels a row. */
export function planOf(given: BoostOptions, targets: number, resumed?: Resumed): Plan {
  const named = canonicalOptions(
    given,
    { ...boosterParameters, ...OTHER_OPTIONS },
    refuseAbsentParameter,
  );
  const options = named as unknown as BoostOptions;
  const { objective, splitFinder, metrics = [], initModel, onRound, signal, checkpoint } = options;
  const { onWarning = warnOnConsole, collective = singleProcess, storage } = options;
  checkType("refresh", options.refresh, "boolean");
  checkType("onRound", onRound, "function");
  checkType("onWarning", onWarning, "function");
  checkType("collective.allReduce", collective?.allReduce ?? null, "function");
  if (checkpoint !== undefined) checkType("checkpoint.save", checkpoint.save ?? null, "function");
  if (storage !== undefined) checkType("storage.open", storage.open ?? null, "function");
  checkSignal(signal);
  checkObjectiveShape(objective);
  const outputs = outputsOf(objective, targets);
  if (initModel !== undefined) checkModel(initModel);
  // A checkpoint's run goes on as it began, when settings were neither inherited nor relative.
  const earlier = resumed?.keepsSchema
    ? { weightUnit: 1 }
    : initModel && inheritedSettings(initModel, named);
  if (options.refresh && roundsOf(initModel) === 0)
    refuse(
      `${showOption("refresh")} needs trees whose leaves are to be fitted. Give a model that has some as ${showOption("initModel")}.`,
    );
  const settings = boosterSettings({ ...earlier, ...named }, objective);
  checkCombination(settings, named, objective);
  const vectorLeaves = settings.multiStrategy === "multi_output_tree" && outputs > 1;
  if (initModel !== undefined) checkInitModel(initModel, objective, outputs, settings);
  const refreshed = options.refresh ? initModel : undefined;
  if (refreshed) checkRefresh(refreshed, settings);
  if (typeof splitFinder?.prepare !== "function") {
    refuse(
      `splitFinder must be a split finder, such as hist() from @gbt/split-hist, but it is ${show(splitFinder)}.`,
    );
  }
  checkMetrics(metrics, { link: objective.link, outputs, targets });

  const valid = namedSets(options.valid);
  if (valid.length > 0 && metrics.length === 0) {
    refuse("valid needs metrics to score it with, such as [rmse] from @gbt/metrics.");
  }
  if (settings.earlyStoppingRounds !== undefined && valid.length === 0) {
    refuse(
      `${showOption("earlyStoppingRounds")} needs validation data to watch: give ${showOption("valid")}.`,
    );
  }
  const numbered = valid.length > 1 && valid.find(([name]) => /^(0|[1-9]\d*)$/.test(name));
  if (settings.earlyStoppingRounds !== undefined && numbered) {
    refuse(
      `Early stopping follows the last validation set, but JavaScript reorders names such as ${show(numbered[0])}. ` +
        "Give the sets names that are not whole numbers.",
    );
  }
  if (settings.scalePosWeight !== 1 && outputs !== targets) {
    refuse(
      `${showOption("scalePosWeight")} needs one output per label, but ${objective.name} has ${outputs}. Use row weights instead.`,
    );
  }
  return {
    settings,
    method: methodOf(settings.boosting),
    ensembleRule: ensembleRuleOf(settings),
    stated: new Set(Object.keys(named)),
    resumed,
    objective,
    outputs,
    vectorLeaves,
    searchedOutputs: vectorLeaves ? Math.min(outputs, settings.sketchSize ?? outputs) : 1,
    schedule: scheduleOf(options.eta, settings, refreshed ? 0 : roundsOf(initModel)),
    refreshed,
    initModel,
    splitFinder,
    valid,
    metrics,
    onRound,
    signal,
    onWarning,
    collective,
    checkpoint,
    storage,
  };
}

function boosterSettings(named: Record<string, unknown>, objective: Objective): BoosterSettings {
  const settings = resolveParameters(boosterParameters, {
    ...usualSettings(named.boosting, objective.maxDeltaStep),
    ...named,
    eta: typeof named.eta === "function" ? undefined : named.eta,
  });
  return { ...settings, classWeight: classWeightText(settings.classWeight) };
}

function namedSets(valid: BoostOptions["valid"]): Plan["valid"] {
  if (valid === undefined) return [];
  if (valid instanceof DMatrix) return [["valid", valid]];
  const sets = Object.entries(valid ?? {});
  if (sets.length === 0 || !sets.every(([, data]) => data instanceof DMatrix)) {
    refuse(`valid must be a DMatrix, or an object of them by name, but it is ${show(valid)}.`);
  }
  return sets;
}
