// fit, crossValidate and tune: @gbt/tune, with tables, and objectives and metrics by name.
import { GbtError, type Link, type Objective } from "@gbt/core";
import {
  canonicalOptions,
  type Given,
  type OtherOptions,
  resolveParameters,
  showOption,
  warnOnConsole,
} from "@gbt/core/internal";
import { type DMatrix, gatherRows } from "@gbt/dmatrix";
import { dataOf, tableOptions } from "@gbt/dmatrix/internal";
import type { Model as TrainedModel } from "@gbt/model";
import { isSoftmaxLink, Model } from "@gbt/model/internal";
import * as tuning from "@gbt/tune";
import {
  foldParameters,
  heldOutOptions,
  searchParameters,
  timeParameters,
} from "@gbt/tune/internal";
import { laneModule } from "#lane";
import { inferTask } from "./infer-task.js";
import { defaultMetric, type MetricChoice, metricsOf } from "./metrics.js";
import { declarations } from "./parameters.js";
import { pick } from "./recipe.js";
import { taskOf } from "./task.js";
import {
  type ColumnOf,
  checkOptions,
  type Data,
  TRAIN_OPTIONS,
  type TrainOptions,
  train,
} from "./train.js";
import { matrixFor } from "./training-matrix.js";

const NOT_HERE = [
  "valid",
  "initModel",
  "onRound",
  "checkpoint",
  "checkpointEvery",
  "resume",
  "collective",
  "maxMemory",
  "tempDir",
] as const;

export interface CrossValidateOptions<Name extends string = string>
  extends Omit<TrainOptions<Name>, (typeof NOT_HERE)[number] | "xgb_model">,
    tuning.HeldOutOptions {}
export interface FitOptions<Name extends string = string>
  extends CrossValidateOptions<Name>,
    Given<typeof timeParameters> {}
export interface TuneOptions<Name extends string = string>
  extends CrossValidateOptions<Name>,
    tuning.SearchOptions {}

export interface TaskSummary {
  readonly task: "regression" | "classification" | "ranking" | "survival";
  readonly objective: string;
  /** Why, if the objective was inferred. */
  readonly reason?: string;
}
export interface FitSummary extends tuning.FitSummary, TaskSummary {}

/** Infers the task, chooses the settings that are not given, and trains. The model's `summary` is not saved with it. */
export async function fit<D extends Data>(
  data: D,
  options: FitOptions<ColumnOf<D>> = {},
): Promise<TrainedModel & { readonly summary: FitSummary }> {
  const started = performance.now();
  const { matrix, task, plan } = await prepare("fit", data, options, timeParameters);
  const { timeLimit } = resolveParameters(timeParameters, plan);
  const left =
    timeLimit && Math.max(Number.MIN_VALUE, timeLimit - (performance.now() - started) / 1000);
  const { model, summary } = await tuning.fitModel(matrix, { ...plan, timeLimit: left });
  const result = new Model({
    ...model,
    defaultOutput: task.reason && model.classes ? "class" : "value",
  });
  const value = { ...task, ...summary, settings: forTraining(summary.settings) };
  return Object.defineProperty(result, "summary", { value }) as TrainedModel & {
    summary: FitSummary;
  };
}

/** Scores exactly what `train` would do with these options, on rows that it was not trained on. */
export async function crossValidate<D extends Data>(
  data: D,
  options: CrossValidateOptions<ColumnOf<D>> = {},
): Promise<tuning.CrossValidation & TaskSummary> {
  const { matrix, task, plan } = await prepare("crossValidate", data, options, {});
  return { ...task, ...(await tuning.crossValidate(matrix, plan)) };
}

/** Searches for settings, for the task that `fit` would infer. Spread the result's `settings` into the options of `train`. */
export async function tune<D extends Data>(
  data: D,
  options: TuneOptions<ColumnOf<D>> = {},
): Promise<tuning.SearchResult & TaskSummary> {
  const { matrix, task, plan } = await prepare("tune", data, options, {
    ...searchParameters,
    space: {},
  });
  const space = plan.space === undefined ? undefined : canonicalOptions(plan.space, declarations);
  const result = await tuning.search(matrix, {
    ...plan,
    space: space as tuning.SearchOptions["space"],
  });
  return { ...task, ...result, settings: forTraining(result.settings) };
}

/** Metrics without validation data would score the training rows every round. */
function forTraining({
  metrics: _,
  ...settings
}: tuning.FitSummary["settings"]): tuning.FitSummary["settings"] {
  return settings;
}

/** Returns the options under their own names. */
function checkHeldOutOptions(
  caller: string,
  options: object,
  more: OtherOptions,
): [training: TrainOptions, own: Record<string, unknown>] {
  const own = { ...heldOutOptions, ...more };
  const named = canonicalOptions(options, { ...TRAIN_OPTIONS, ...own });
  resolveParameters({ ...foldParameters, ...searchParameters }, named);
  const misplaced = NOT_HERE.find((name) => name in named);
  if (misplaced)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for train, not for ${caller}, which holds out rows and runs its own rounds. Leave it out.`,
    );
  return [checkOptions(pick(named, Object.keys(TRAIN_OPTIONS))), pick(named, Object.keys(own))];
}

async function prepare(
  caller: "fit" | "crossValidate" | "tune",
  data: Data,
  options: object,
  more: OtherOptions,
): Promise<{
  matrix: DMatrix;
  task: TaskSummary;
  plan: tuning.LearnerOptions & Record<string, unknown>;
}> {
  const [named, own] = checkHeldOutOptions(caller, options, more);
  const onWarning = named.onWarning ?? (named.verbosity === 0 ? () => {} : warnOnConsole);
  const given = await matrixFor(
    await gatherRows(data, named.signal),
    pick(named, Object.keys(tableOptions)),
    undefined,
    onWarning,
    named.signal,
  );
  const inferred =
    named.objective === undefined && caller !== "crossValidate"
      ? inferTask(given, named.numClass)
      : undefined;
  const { objective, data: matrix } = taskOf(given, {
    ...named,
    objective: named.objective ?? inferred?.objective,
  });
  const chosen = named.metrics ?? [
    ...companions(objective, matrix),
    defaultMetric(objective.name, objective.link, named),
  ];
  const metrics = metricsOf(chosen, named);
  if (metrics.length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("metrics")} must name at least one metric.`,
    );

  const settings = {
    objective: objective.name,
    ...(caller !== "crossValidate" && { unseenMissing: "heavier" }),
    ...pick(named, Object.keys(declarations)),
    ...(isSoftmaxLink(objective.link) && !matrix.schema.classes && { numClass: objective.outputs }),
    metrics: [...new Set([chosen].flat())] as MetricChoice,
  };
  const isPlain = (value: unknown): boolean =>
    typeof value !== "function" &&
    (typeof value !== "object" || Object.values(value ?? {}).every(isPlain));
  const ranks = objective.scope === "group" || metrics.some(({ scope }) => scope === "group");
  const task =
    ranks && dataOf(matrix).groups
      ? "ranking"
      : objective.name.startsWith("survival")
        ? "survival"
        : classifies(objective)
          ? "classification"
          : "regression";
  return {
    matrix,
    task: { task, objective: objective.name, reason: inferred?.reason },
    plan: {
      ...own,
      ...{
        learner: train,
        settings,
        ranks,
        higherIsBetter: metrics.at(-1)?.higherIsBetter,
        signal: named.signal,
        onWarning,
      },
      // Folds on a GPU stay on this thread, where they share one device.
      laneModule: isPlain(settings) && named.device !== "gpu" ? laneModule : undefined,
    },
  };
}

function classifies({ link, name }: { link: Link; name: string }): boolean {
  return isSoftmaxLink(link) || name.startsWith("binary:");
}

/** Metrics that are easier to judge than the loss, to report beside it. */
function companions(
  objective: Objective,
  { labels, targets }: DMatrix,
): ("merror" | "error" | "mae")[] {
  if (isSoftmaxLink(objective.link)) return ["merror"];
  if (objective.name === "binary:logistic")
    return targets === 1 && labels?.every(Number.isInteger) ? ["error"] : [];
  return objective.name === "reg:squarederror" ? ["mae"] : [];
}
