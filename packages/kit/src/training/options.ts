// The options of `train`, and what can be checked of them without the data.
import type { BoostOptions } from "@gbt/booster";
import { checkWithoutData, refuseAbsentParameter, runOptions } from "@gbt/booster/internal";
import {
  canonicalOptions,
  GbtError,
  type Given,
  type Objective,
  resolveParameters,
  showOption,
} from "@gbt/core";
import { type Data, readTrainingData, type TableOptions } from "@gbt/dmatrix";
import { stepNames } from "@gbt/features/internal";
import { type CheckpointOptions, checkpointFile, type StorageOptions, withStorage } from "@gbt/io";
import { checkDevice } from "../names/device.js";
import type { finderParameters } from "../names/finders.js";
import { type MetricChoice, metricsOption, readByMetrics } from "../names/metrics.js";
import type { lossParameters, ObjectiveName } from "../names/objectives.js";
import { declarations, type kitParameters } from "../names/parameters.js";

/** The options of `train`. */
export interface TrainOptions<Name extends string = string>
  extends TableOptions<Name>,
    CheckpointOptions,
    StorageOptions,
    Given<typeof finderParameters & typeof lossParameters>,
    Omit<Given<typeof kitParameters>, "objective">,
    Omit<
      BoostOptions,
      "objective" | "splitFinder" | "valid" | "metrics" | "storage" | "checkpoint"
    > {
  /** Without one, text or boolean labels are classes and numbers get squared error. */
  readonly objective?: ObjectiveName | Objective;
  /** Data to score after each round: one set, called "valid", or several by name. */
  readonly valid?: Data | Readonly<Record<string, Data>>;
  /** Scored on `valid` (default: the objective's metric); without `valid`, on the training data. */
  readonly metrics?: MetricChoice;
  readonly eval_metric?: MetricChoice;
  readonly evalMetric?: MetricChoice;
}

export const TRAIN_OPTIONS = {
  ...declarations,
  ...checkpointFile.parameters,
  checkpoint: {},
  ...readTrainingData.parameters,
  ...metricsOption,
  ...runOptions,
  ...withStorage.parameters,
  valid: {},
  collective: {},
};

/**
 * Checks all that can be checked of `train`'s options without the data, so that a mistake shows
 * before a long read. Returns them under their own names: `max_depth` becomes `maxDepth`.
 */
export function checkOptions(options: TrainOptions): TrainOptions {
  const given: TrainOptions = canonicalOptions(options, TRAIN_OPTIONS, refuseAbsentParameter);
  // Beside its limit on leaves, that is LightGBM's word for none on depth.
  const named = given.numLeaves && given.maxDepth === -1 ? { ...given, maxDepth: 0 } : given;
  const { objective, eta, metrics } = named;
  const custom = typeof objective === "object";
  checkWithoutData(named);
  resolveParameters(declarations, {
    ...named,
    objective: custom ? undefined : objective,
    eta: typeof eta === "function" ? undefined : eta,
  });
  resolveParameters(checkpointFile.parameters, { ...named });
  stepNames(named.derive);
  withStorage.limitOf(named);
  checkDevice(named);
  readByMetrics(metrics ?? []);
  return withoutNumLeaves(named);
}

/** LightGBM's limit on leaves is three of XGBoost's settings. */
function withoutNumLeaves({ numLeaves, ...others }: TrainOptions): TrainOptions {
  if (numLeaves === undefined) return others;
  if ((others.maxLeaves ?? numLeaves) !== numLeaves)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("numLeaves")} (${numLeaves}) and ${showOption("maxLeaves")} (${others.maxLeaves}) are the same limit. Give only one.`,
    );
  return { growPolicy: "lossguide", maxDepth: 0, ...others, maxLeaves: numLeaves };
}

export function checkRefresh({ refresh, initModel, device }: TrainOptions): void {
  const problem = !initModel
    ? `needs the model whose leaves are to be fitted. Give it as ${showOption("initModel")}`
    : device === "gpu" &&
      `searches for no splits, so it has no use for a GPU. Leave ${showOption("device")} out`;
  if (refresh && problem)
    throw new GbtError("INVALID_PARAMETER", `${showOption("refresh")} ${problem}.`);
}
