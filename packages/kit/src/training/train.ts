import { boost } from "@gbt/booster";
import {
  checkScale,
  keptModel,
  labelsIn,
  openCheckpoint,
  readRowsToTrain,
  roundsOf,
  runOptions,
} from "@gbt/booster/internal";
import {
  type Collective,
  LIMITS,
  type SplitFinder,
  type Storage,
  singleProcess,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { failTogether, sayingOnce } from "@gbt/core/internal";
import {
  type ColumnOf,
  type Data,
  dataOf,
  readTrainingData,
  readValidationData,
  rowSource,
} from "@gbt/dmatrix";
import { DerivationPlan } from "@gbt/features/internal";
import { checkpointFile, withStorage } from "@gbt/io";
import { Model, OWN_RULES } from "@gbt/model";
import { cox } from "@gbt/objectives";
import { catalog } from "../names/catalog.js";
import { checkDevice, finderOn } from "../names/device.js";
import { pick } from "../names/factory.js";
import { inheritedFinder } from "../names/finders.js";
import { metricsOf, type UncheckedMetrics } from "../names/metrics.js";
import { type ObjectiveName, rememberObjective } from "../names/objectives.js";
import { checkFinderOptions, checkLossOptions } from "../names/unused-options.js";
import type { Noted, TypesOf, UnknownOptions } from "./model-types.js";
import { checkOptions, checkRefresh, type TrainOptions } from "./options.js";
import { type Task, taskOf, warnOfGuesses, withImpliedOptions } from "./task.js";

interface Context {
  readonly collective: Collective;
  readonly storage: Storage;
  readonly onWarning: WarningHandler;
}

/**
 * Trains a model with exactly the settings given, and XGBoost's defaults for the rest. The data may
 * also be a stream: `streamFiles(paths)`, or a function that gives batches of rows.
 */
export function train<D extends Data, const Stated = UnknownOptions>(
  data: D,
  options?: TrainOptions<ColumnOf<D>> & Noted<Stated>,
): Promise<Model<TypesOf<D, Stated>>>;
export async function train(data: Data, options: TrainOptions = {}): Promise<Model> {
  const stated = withImpliedOptions(checkOptions(options));
  checkRefresh(stated);
  const derivation = new DerivationPlan(stated);
  const onWarning = sayingOnce(
    stated.onWarning ?? (stated.verbosity === 0 ? () => {} : warnOnConsole),
  );
  const model = await failTogether(stated.collective ?? singleProcess, (collective) =>
    withStorage(pick(stated, Object.keys(withStorage.parameters)), (storage) =>
      trainWith(data, stated, derivation, { collective, storage, onWarning }),
    ),
  );
  if (typeof stated.objective === "object") rememberObjective(model, stated.objective);
  return stated.objective === undefined && model.classes
    ? new Model({ ...model, defaultOutput: "class" })
    : model;
}

async function trainWith(
  source: Data,
  stated: TrainOptions,
  derivation: DerivationPlan,
  context: Context,
): Promise<Model> {
  const { initModel, refresh, valid, signal } = stated;
  const checkpoint = checkpointFile(stated, context.onWarning);
  const resumed = checkpoint && (await openCheckpoint(checkpoint, context.collective, true));
  // A checkpoint of version 1 goes on as it began: with its own schema, and every number among its labels a label.
  const settled = resumed?.keepsSchema ? resumed.model : undefined;
  const earlier = settled ?? initModel;
  const named: TrainOptions = {
    ...(derivation.ordersCategories && { maxCatToOnehot: LIMITS.levels }),
    ...(earlier && inheritedFinder(earlier, stated.treeMethod)),
    ...stated,
  };
  const splitFinder = await checkedFinder(named, context);

  const reading = {
    ...pick(named, Object.keys(readTrainingData.parameters)),
    ...(settled && { missingInTarget: false }),
    ...context,
    signal,
  };
  const { matrix, start } = await readRowsToTrain(source, {
    ...reading,
    initModel: earlier && derivation.simplified(earlier),
    mode: settled ? "settled" : refresh ? "refresh" : "extend",
  });
  const task = taskOf(matrix, { ...named, initModel: earlier });
  const { objective, data } = task;
  const metrics = checkedMetrics(task, named, settled !== undefined);
  warnOfGuesses(task, named, context.onWarning);
  const { absent } = rowSource(dataOf(data));
  checkDevice(named, absent !== undefined);
  const derives = derivation.isNeeded(data, start, context.collective.size);

  const rules = earlier?.rules ?? { absent: absent ?? OWN_RULES.absent };
  const settings = {
    ...pick(named, Object.keys({ ...boost.parameters, ...runOptions })),
    ...context,
    initModel: settled ? initModel : start,
    objective,
    splitFinder,
    checkpoint,
    valid:
      valid === undefined
        ? undefined
        : await readValidationData(valid, { schema: data.schema, rules }, reading),
    metrics: metricsOf(metrics, named),
  };
  const trained = derives
    ? await (await import("./derived.js")).boostExpanded(data, derivation.steps, settings)
    : await boost(data, settings);
  const isKept = initModel && !refresh && trained.bestRound === roundsOf(initModel);
  return isKept ? keptModel(initModel, trained) : derivation.recordedIn(trained);
}

/** Refuses what the finder cannot do, before any data is read. */
async function checkedFinder(named: TrainOptions, context: Context): Promise<SplitFinder> {
  checkDevice(named);
  checkFinderOptions({ ...named });
  const splitFinder = await finderOn(named, context.onWarning);
  const { objective } = named;
  // Of the built-in objectives, only this one needs all rows at once.
  const known =
    objective === "survival:cox" ? cox : typeof objective === "object" ? objective : undefined;
  checkScale({ splitFinder, objective: known, ...context });
  return splitFinder;
}

/** Those that are named, or else the objective's if there is data to validate on. */
function checkedMetrics(
  { objective, data }: Task,
  named: TrainOptions,
  isVersion1: boolean,
): UncheckedMetrics {
  const own = typeof named.objective === "object" ? named.objective : undefined;
  const labels = labelsIn(data);
  // The run of such a checkpoint scored a user's own objective by its link.
  const usual = (): UncheckedMetrics =>
    (isVersion1 && own && !own.metric && catalog.metricOfLink(objective, labels)) ||
    catalog.defaultMetrics(objective, labels, named);
  const metrics = named.metrics ?? (named.valid === undefined ? [] : usual());
  catalog.checkHasProbabilities(objective, metrics);
  checkLossOptions({ ...named }, own ?? (objective.name as ObjectiveName), metrics);
  return metrics;
}
