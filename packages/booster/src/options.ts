import {
  type Collective,
  GbtError,
  type Metric,
  type Objective,
  type SplitFinder,
  type WarningHandler,
} from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  LINKS,
  MAX_CLASSES,
  resolveParameters,
  show,
  singleProcess,
  warnOnConsole,
} from "@gbt/core/internal";
import { DMatrix } from "@gbt/dmatrix";
import { isSoftmaxLink } from "@gbt/model/internal";
import { type BoosterSettings, boosterParameters } from "./parameters.js";

export interface RoundReport {
  /** The round just finished, from 1, and how many were asked for. */
  readonly round: number;
  readonly rounds: number;
  /** By data set, then by metric: `scores.valid.rmse`. */
  readonly scores: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** With early stopping, the best round so far. */
  readonly bestRound?: number;
}

export interface BoostOptions extends Given<typeof boosterParameters> {
  readonly objective: Objective;
  readonly splitFinder: SplitFinder;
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
}

/** The options, checked, with their defaults. */
export interface Plan
  extends Pick<BoostOptions, "objective" | "splitFinder" | "onRound" | "signal"> {
  readonly settings: BoosterSettings;
  readonly outputs: number;
  readonly valid: readonly (readonly [name: string, data: DMatrix])[];
  readonly metrics: readonly Metric[];
  readonly onWarning: WarningHandler;
  readonly collective: Collective;
}

/** The options that pass through `train` unchanged. */
export const runOptions = { onRound: {}, signal: {}, onWarning: {} };

const OTHER_OPTIONS = {
  objective: {},
  splitFinder: {},
  valid: {},
  metrics: {},
  collective: {},
  ...runOptions,
};

export function planOf(given: BoostOptions): Plan {
  const named = canonicalOptions(given, { ...boosterParameters, ...OTHER_OPTIONS });
  const settings = resolveParameters(boosterParameters, named);
  const options = named as unknown as BoostOptions;
  const { objective, splitFinder, metrics = [], onRound, signal } = options;
  const { onWarning = warnOnConsole, collective = singleProcess } = options;
  checkType("onRound", onRound, "function");
  checkType("onWarning", onWarning, "function");
  checkType("collective.allReduce", collective?.allReduce ?? null, "function");
  checkSignal(signal);
  const outputs = checkObjective(objective);
  if (typeof splitFinder?.prepare !== "function") {
    refuse(
      `splitFinder must be a split finder, such as hist() from @gbt/split-hist, but it is ${show(splitFinder)}.`,
    );
  }
  checkMetrics(metrics, outputs);

  const valid = namedSets(options.valid);
  if (valid.length > 0 && metrics.length === 0) {
    refuse("valid needs metrics to score it with, such as [rmse] from @gbt/metrics.");
  }
  if (settings.earlyStoppingRounds !== undefined && valid.length === 0) {
    refuse("earlyStoppingRounds needs validation data to watch: give valid (--valid).");
  }
  const numbered = valid.length > 1 && valid.find(([name]) => /^(0|[1-9]\d*)$/.test(name));
  if (settings.earlyStoppingRounds !== undefined && numbered) {
    refuse(
      `Early stopping follows the last validation set, but JavaScript reorders names such as ${show(numbered[0])}. ` +
        "Give the sets names that are not whole numbers.",
    );
  }
  if (settings.scalePosWeight !== 1 && outputs > 1) {
    refuse(
      `scalePosWeight needs one output, but ${objective.name} has ${outputs}. Use row weights instead.`,
    );
  }
  return {
    settings,
    objective,
    outputs,
    splitFinder,
    valid,
    metrics,
    onRound,
    signal,
    onWarning,
    collective,
  };
}

function refuse(message: string): never {
  throw new GbtError("INVALID_PARAMETER", message);
}

/** Returns its number of outputs. */
export function checkObjective(objective: Objective): number {
  if (typeof objective?.gradients !== "function" || typeof objective.name !== "string") {
    refuse(
      `objective must be an object with a name, a link and a gradients function, but it is ${show(objective)}.`,
    );
  }
  const { link = null, outputs = 1, parameters = {} } = objective;
  resolveParameters(
    {
      "objective.link": { type: "choice", choices: LINKS, help: "" },
      "objective.outputs": {
        type: "integer",
        min: link && isSoftmaxLink(link) ? 2 : 1,
        max: MAX_CLASSES,
        help: "",
      },
    },
    { "objective.link": link, "objective.outputs": outputs },
  );
  for (const [name, value] of Object.entries(parameters ?? {})) {
    if (
      typeof value === "string" ||
      typeof value === "boolean" ||
      [value].flat().every(Number.isFinite)
    )
      continue;
    refuse(
      `objective.parameters.${name} is ${show(value)}, but a model file holds only text, booleans and finite numbers.`,
    );
  }
  return outputs;
}

export function checkMetrics(metrics: readonly Metric[], outputs: number): void {
  if (!Array.isArray(metrics)) refuse(`metrics must be an array, but it is ${show(metrics)}.`);
  const names = new Set<string>();
  for (const metric of metrics) {
    if (
      typeof metric?.name !== "string" ||
      typeof (metric.losses ?? metric.evaluate) !== "function"
    ) {
      refuse(
        `A metric must be an object with a name and a losses or evaluate function, but one is ${show(metric)}.`,
      );
    }
    if (names.has(metric.name)) refuse(`The metric ${show(metric.name)} is listed twice.`);
    names.add(metric.name);
    if (metric.outputs === "one" && outputs > 1) {
      refuse(
        `The metric ${metric.name} scores one output, but the model has ${outputs}. Use mlogloss, merror or auc.`,
      );
    }
    if (metric.outputs === "perClass" && outputs === 1) {
      refuse(
        `The metric ${metric.name} scores one output per class, but the model has only one. For two classes, use logloss, error or auc.`,
      );
    }
  }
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
