import {
  type Collective,
  canonicalOptions,
  checkSignal,
  checkType,
  type Metric,
  type Objective,
  resolveParameters,
  show,
  showOption,
  singleProcess,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { checkModel, type Model } from "@gbt/model";
import { type EnsembleRule, ensembleRuleOf } from "../ensemble/ensemble-rule.js";
import { refuseAbsentParameter } from "../settings/absent-parameters.js";
import { checkMetrics, checkObjectiveShape, outputsOf } from "../settings/check-plugins.js";
import { classWeightText } from "../settings/class-weight-text.js";
import { type BoostingMethod, methodOf } from "../settings/methods.js";
import { type BoosterSettings, boosterParameters } from "../settings/parameters.js";
import { refuse } from "../settings/refuse.js";
import { type Schedule, scheduleOf } from "../settings/schedule.js";
import {
  checkInitModel,
  checkRefresh,
  inheritedSettings,
  usualSettings,
} from "../starting-model/inherit.js";
import { roundsOf } from "../starting-model/kept.js";
import { checkCombination } from "./check-settings.js";
import type { Resumed } from "./checkpoint-store.js";
import { type BoostOptions, runOptions } from "./options.js";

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
