import { type BoostOptions, boost } from "@gbt/booster";
import {
  checkObjectiveShape,
  checkRules,
  checkScale,
  classWeightText,
  labelsIn,
  openCheckpoint,
  readRowsToTrain,
  refuseAbsentParameter,
  runOptions,
} from "@gbt/booster/internal";
import {
  type Collective,
  canonicalOptions,
  checkType,
  GbtError,
  type Given,
  isSparse,
  LIMITS,
  type Objective,
  remark,
  resolveParameters,
  type Storage,
  showList,
  showOption,
  singleProcess,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { failTogether, sayingOnce } from "@gbt/core/internal";
import { dataOf, readTrainingData, readValidationData, type TableOptions } from "@gbt/dmatrix";
import { stepNames } from "@gbt/features/internal";
import { type CheckpointOptions, checkpointFile, type StorageOptions, withStorage } from "@gbt/io";
import { checkHasProbabilities, metricOfLink } from "@gbt/metrics/internal";
import { checkModel, Model, OWN_RULES, type Model as TrainedModel } from "@gbt/model";
import { cox } from "@gbt/objectives";
import { DerivationPlan } from "@gbt/tune/internal";
import type { ColumnOf, Data } from "./data.js";
import { checkDevice, finderOn } from "./device.js";
import { type finderParameters, inheritedFinder } from "./finders.js";
import { checkFinderOptions, checkLossOptions } from "./idle-options.js";
import {
  defaultMetrics,
  type MetricChoice,
  metricsOf,
  metricsOption,
  readByMetrics,
} from "./metrics.js";
import type { Noted, TypesOf, UnknownOptions } from "./model-types.js";
import { type lossParameters, type ObjectiveName, rememberObjective } from "./objectives.js";
import { declarations, type kitParameters } from "./parameters.js";
import { pick } from "./recipe.js";
import { type Task, taskOf, withImpliedOptions } from "./task.js";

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
  const { objective, eta, metrics, initModel, onWarning } = named;
  const custom = typeof objective === "object";
  if (custom) checkObjectiveShape(objective);
  if (initModel !== undefined) {
    checkModel(initModel);
    checkRules(initModel);
  }
  checkType("refresh", named.refresh, "boolean");
  resolveParameters(declarations, {
    ...named,
    objective: custom ? undefined : objective,
    eta: typeof eta === "function" ? undefined : eta,
  });
  resolveParameters(checkpointFile.parameters, { ...named });
  stepNames(named.derive);
  classWeightText(named.classWeight);
  withStorage.limitOf(named);
  checkDevice(named);
  readByMetrics(metrics ?? []);
  checkType("onWarning", onWarning, "function");
  if (named.collective)
    checkType("collective.allReduce", named.collective.allReduce ?? null, "function");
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

/**
 * Trains a model with exactly the settings given, and XGBoost's defaults for the rest. The data may
 * also be a stream: `streamFiles(paths)`, or a function that gives batches of rows.
 */
export function train<D extends Data, const Stated = UnknownOptions>(
  data: D,
  options?: TrainOptions<ColumnOf<D>> & Noted<Stated>,
): Promise<TrainedModel<TypesOf<D, Stated>>>;
export async function train(data: Data, options: TrainOptions = {}): Promise<TrainedModel> {
  const named = withImpliedOptions(checkOptions(options));
  checkRefresh(named);
  const derivation = new DerivationPlan(named);
  return failTogether(named.collective ?? singleProcess, (collective) =>
    withStorage(pick(named, Object.keys(withStorage.parameters)), (storage) =>
      trainWith(data, named, derivation, { collective, storage }),
    ),
  );
}

function checkRefresh({ refresh, initModel, device }: TrainOptions): void {
  const problem = !initModel
    ? `needs the model whose leaves are to be fitted. Give it as ${showOption("initModel")}`
    : device === "gpu" &&
      `searches for no splits, so it has no use for a GPU. Leave ${showOption("device")} out`;
  if (refresh && problem)
    throw new GbtError("INVALID_PARAMETER", `${showOption("refresh")} ${problem}.`);
}

async function trainWith(
  source: Data,
  stated: TrainOptions,
  derivation: DerivationPlan,
  context: { collective: Collective; storage: Storage },
): Promise<TrainedModel> {
  const { objective: given, valid, initModel, refresh, verbosity, signal } = stated;
  const onWarning = sayingOnce(stated.onWarning ?? (verbosity === 0 ? () => {} : warnOnConsole));
  const checkpoint = checkpointFile(stated, onWarning);
  const resumed = checkpoint && (await openCheckpoint(checkpoint, context.collective, true));
  // The model that has settled what the columns mean, if any has.
  const earlier = resumed?.keepsSchema ? resumed.model : initModel;
  const named: TrainOptions = {
    ...(derivation.ordersCategories && { maxCatToOnehot: LIMITS.levels }),
    ...(earlier && inheritedFinder(earlier, stated.treeMethod)),
    ...stated,
  };
  checkDevice(named);
  checkFinderOptions({ ...named });
  const splitFinder = await finderOn(named, onWarning);
  const known = given === "survival:cox" ? cox : typeof given === "object" ? given : undefined;
  checkScale({ splitFinder, objective: known, ...context });

  const columns: TableOptions = pick(named, Object.keys(readTrainingData.parameters));
  // Such a checkpoint's run took every number among its labels for one.
  const reading = resumed?.keepsSchema ? { ...columns, missingInTarget: false } : columns;
  const mode = resumed?.keepsSchema ? "settled" : refresh ? "refresh" : "extend";
  const read = { ...reading, ...context, onWarning, signal };
  const { matrix, start } = await readRowsToTrain(source, {
    ...read,
    initModel: earlier && derivation.simplified(earlier),
    mode,
  });
  const task = taskOf(matrix, { ...named, initModel: earlier });
  const { objective } = task;
  const labels = labelsIn(task.data);
  // Such a checkpoint's run scored a user's own objective by its link.
  const recorded = resumed?.keepsSchema && typeof given === "object" && !given.metric;
  const metrics =
    named.metrics ??
    (valid === undefined
      ? []
      : (recorded && metricOfLink(objective, labels)) || defaultMetrics(objective, labels, named));
  checkHasProbabilities(objective, metrics);
  checkLossOptions(
    { ...named },
    typeof given === "object" ? given : (objective.name as ObjectiveName),
    metrics,
  );
  warnOfGuesses(task, named, onWarning);

  const { values, stored } = dataOf(task.data);
  const { schema } = task.data;
  const absent = (isSparse(values) ? values : stored)?.absent ?? OWN_RULES.absent;
  checkDevice(named, isSparse(values) || stored?.absent !== undefined);
  const run = derivation.boosterFor(task.data, start, context.collective.size);
  const model = await run({
    ...pick(named, Object.keys({ ...boost.parameters, ...runOptions })),
    ...context,
    initModel: mode === "settled" ? initModel : start,
    onWarning,
    objective,
    splitFinder,
    checkpoint,
    valid:
      valid === undefined
        ? undefined
        : await readValidationData(valid, { schema, rules: earlier?.rules ?? { absent } }, read),
    metrics: metricsOf(metrics, named),
  });
  if (typeof given === "object") rememberObjective(model, given);
  return given === undefined && model.classes
    ? new Model({ ...model, defaultOutput: "class" })
    : model;
}

/** Says where a model will not be what its user most likely expects. */
function warnOfGuesses(
  { objective, data }: Task,
  options: TrainOptions,
  warn: WarningHandler,
): void {
  const { classes } = data.schema;
  if (
    objective.link === "argmax" &&
    classes?.some((label, index) => typeof label === "number" && label !== index)
  ) {
    remark(
      warn,
      "SETTINGS",
      `${objective.name} predicts each class's index, and the labels (${showList(classes)}) are not ` +
        `their indices. For the labels, ask for ${showOption("output")} "class".`,
    );
  }
  if (options.objective === undefined && dataOf(data).groups)
    remark(
      warn,
      "SETTINGS",
      `The data has ranking groups, but without an objective it gets ${objective.name}. To rank, give rank:ndcg.`,
    );
}
