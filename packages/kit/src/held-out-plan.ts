// From kit's options to @gbt/tune's: the task, the metrics and the learner.
import { labelsIn, refuseAbsentParameter } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkType,
  GbtError,
  isSoftmaxLink,
  type Objective,
  type OtherOptions,
  taskOf as predicted,
  resolveParameters,
  showOption,
  type Task,
  warnOnConsole,
} from "@gbt/core";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import { companionMetrics, type MetricOrName } from "@gbt/metrics/internal";
import type { Finding, FitModelOptions } from "@gbt/tune";
import {
  checkOneDivision,
  decisionsOf,
  foldParameters,
  hasSettings,
  heldOutOptions,
  type KitOptions,
  searchParameters,
} from "@gbt/tune/internal";
import { workerEntry } from "#fold-worker-entry";
import type { Data } from "./data.js";
import { type HeldOutData, heldOutData, validMatrix } from "./held-out-data.js";
import { inferTask } from "./infer-task.js";
import { defaultMetrics, type MetricName, metricsOf } from "./metrics.js";
import { declarations } from "./parameters.js";
import { presetParameters, variantsFor } from "./presets.js";
import { pick } from "./recipe.js";
import { taskOf, withImpliedOptions } from "./task.js";
import { checkOptions, TRAIN_OPTIONS, type TrainOptions, train } from "./train.js";

export const NOT_HERE = [
  "refresh",
  "onRound",
  "checkpoint",
  "checkpointEvery",
  "resume",
  "collective",
  "maxMemory",
  "tempDir",
] as const;

/** The options of the folds that say how the rows are divided. */
const DIVIDING = ["foldColumn", "split", "time", "gap", "horizon", "window"];

export interface Caller {
  readonly name: string;
  /** Its own, beside `train`'s and the folds'. */
  readonly options: OtherOptions;
  /** Whether it infers the task and chooses settings. */
  readonly chooses: boolean;
  /** Whether it may derive features unasked. Settings that do so cannot be used on a stream. */
  readonly derives?: boolean;
  /** Whether it may choose the rounds by the loss, when the last metric moves in steps. */
  readonly stopsOnLoss?: boolean;
}

export interface TaskSummary {
  readonly task: Task;
  readonly objective: string;
  /** Why, if the objective was inferred. */
  readonly reason?: string;
}

export interface HeldOutPlan {
  readonly matrix: DMatrix;
  readonly task: TaskSummary;
  readonly options: FitModelOptions & KitOptions & Record<string, unknown>;
  /** Those made before the matrix was. */
  readonly findings: readonly Finding[];
  readonly read: HeldOutData;
  readonly named: TrainOptions;
}

/** Returns the options under their own names. */
function checkHeldOutOptions(
  caller: Caller,
  options: object,
): [training: TrainOptions, own: Record<string, unknown>] {
  const own = { ...heldOutOptions, ...caller.options };
  const named = canonicalOptions(options, { ...TRAIN_OPTIONS, ...own }, refuseAbsentParameter);
  resolveParameters({ ...foldParameters, ...searchParameters, ...presetParameters }, named);
  checkType("foldColumn", named.foldColumn, "string");
  decisionsOf(named);
  const misplaced = [...NOT_HERE, ...(caller.chooses ? [] : ["valid"])].find(
    (name) => name in named,
  );
  if (misplaced)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for train, not for ${caller.name}, which holds out rows and runs its own rounds. Leave it out.`,
    );
  checkOneDivision(named);
  const training = checkOptions(pick(named, Object.keys(TRAIN_OPTIONS)));
  return [withImpliedOptions(training), pick(named, Object.keys(own))];
}

export async function heldOutPlan(
  caller: Caller,
  data: Data,
  options: object,
): Promise<HeldOutPlan> {
  const [named, own] = checkHeldOutOptions(caller, options);
  const onWarning = named.onWarning ?? (named.verbosity === 0 ? () => {} : warnOnConsole);
  const isOpen = named.valid === undefined && DIVIDING.every((name) => own[name] === undefined);
  const read = await heldOutData(
    data,
    named,
    { foldColumn: own.foldColumn as string | undefined, isOpen },
    onWarning,
    !caller.derives ? "never" : own.preset === "best" ? "always" : "alone",
  );
  const inferred =
    named.objective === undefined && caller.chooses
      ? inferTask(read.matrix, named.numClass)
      : undefined;
  for (const finding of inferred?.findings ?? []) onWarning(finding.message, finding);
  const { objective, data: matrix } = taskOf(read.matrix, {
    ...named,
    objective: named.objective ?? inferred?.objective,
  });
  const { start } = read;
  const { chosen, followsLoss } = metricsFor(caller, objective, matrix, {
    threshold: caller.chooses ? start?.threshold : undefined,
    ...named,
    ...own,
  });
  // A starting model's settings stand in for those that would be chosen. A blend's members differ from them anyway.
  const choosesSettings = caller.chooses && (!hasSettings(start) || own.preset === "best");
  const metrics = metricsOf(chosen, named);

  const settings = {
    objective: objective.name,
    ...(choosesSettings && { unseenMissing: "heavier" }),
    ...pick(named, Object.keys(declarations)),
    ...(isSoftmaxLink(objective.link) && !matrix.schema.classes && { numClass: objective.outputs }),
    metrics: chosen,
  };
  const task = predicted(objective);
  const ranks = task === "ranking" || metrics.some(({ scope }) => scope === "group");
  const choices = caller.chooses && {
    followsLoss,
    hessianFactor: objective.hessianFactor,
    ...(choosesSettings && {
      variants: variantsFor(matrix, objective, named, !!caller.derives),
      // Statistics are learned from later rows too, and would stand in for the time.
      variantsInTime: variantsFor(matrix, objective, named, false),
    }),
    valid: named.valid && (await validMatrix(named.valid, matrix, named, onWarning, start)),
  };
  return {
    matrix,
    task: {
      task: ranks && dataOf(matrix).groups ? "ranking" : task,
      objective: objective.name,
      reason: inferred?.reason,
    },
    findings: [...read.findings, ...(inferred?.findings ?? [])],
    read,
    named,
    options: {
      ...own,
      ...choices,
      learner: train,
      initModel: start,
      metrics,
      settings,
      ranks,
      onWarning,
      signal: named.signal,
      source: read.source,
      classifies: task === "classification",
      higherIsBetter: metrics.at(-1)?.higherIsBetter,
      // Folds on a GPU stay on this thread, where they share one device.
      workerEntry: isPlain(settings) && named.device !== "gpu" ? workerEntry : undefined,
    },
  };
}

function isPlain(value: unknown): boolean {
  return (
    typeof value !== "function" &&
    (typeof value !== "object" || Object.values(value ?? {}).every(isPlain))
  );
}

const OF_THRESHOLD = ["threshold", "falsePositiveCost", "falseNegativeCost"];

function metricsFor(
  caller: Caller,
  objective: Objective,
  matrix: DMatrix,
  named: TrainOptions & Record<string, unknown>,
): { chosen: MetricOrName[]; followsLoss: boolean } {
  const labels = labelsIn(matrix);
  const given = named.metrics && [...new Set([named.metrics].flat())];
  if (given?.length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("metrics")} must name at least one metric.`,
    );
  const final = given && metricsOf(given, named).at(-1);
  // A metric of classes stands still for rounds on end, and knows nothing of a threshold to come.
  const movesInSteps = caller.stopsOnLoss && final?.stepwise && objective.link !== "step";
  // A constant can have no bias and the right coverage, so neither tells the better model.
  if (given && !movesInSteps && final?.bestAt === undefined)
    return { chosen: given, followsLoss: false };
  const usual = defaultMetrics(objective, labels, named);
  const decides = OF_THRESHOLD.some((name) => named[name] !== undefined) && matrix.targets === 1;
  const beside = companionMetrics(objective, labels);
  const ofClasses: MetricName[] =
    decides && beside.length > 0 && predicted(objective) === "classification"
      ? ["precision", "recall", "f1"]
      : [];
  const others = given ?? [...beside, ...ofClasses, ...usual];
  const last = usual[usual.length - 1];
  const nameOf = (metric: MetricOrName): string =>
    typeof metric === "string" ? metric : metric.name;
  return {
    chosen: [...others.filter((metric) => nameOf(metric) !== nameOf(last)), last],
    followsLoss: true,
  };
}
