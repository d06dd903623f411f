// From any data and the options of training to what a held-out run takes: a matrix, a learner, its settings and its metrics.
import { labelsIn, refuseAbsentParameter } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkType,
  GbtError,
  isSoftmaxLink,
  type OtherOptions,
  resolveParameters,
  showOption,
  type Task,
  taskOf,
  warnOnConsole,
} from "@gbt/core";
import { type Data, type DMatrix, dataOf } from "@gbt/dmatrix";
import { decisionsOf } from "../decisions/decide.js";
import type { Finding } from "../findings.js";
import type { FitModelOptions } from "../fit/fit.js";
import { foldParameters } from "../folds/folds.js";
import { checkOneDivision, heldOutOptions, type PlanOptions } from "../held-out/setup.js";
import { optionsIn } from "../learner.js";
import { searchParameters } from "../search/search.js";
import { hasSettings } from "../settings/defaults.js";
import { inferTask } from "./infer-task.js";
import { metricsFor } from "./metrics.js";
import { presetParameters, variantsFor } from "./presets.js";
import { type ReadData, readData, readValid } from "./read-data.js";
import type { Trainer, TrainingOptions } from "./trainer.js";

/** Options of training that a held-out run refuses. */
export const TRAINING_ONLY = [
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
  readonly options: FitModelOptions & PlanOptions & Record<string, unknown>;
  /** Those made before the matrix was. */
  readonly findings: readonly Finding[];
  readonly read: ReadData;
  readonly named: TrainingOptions;
}

/** Returns the options under their own names. */
function checkHeldOutOptions(
  caller: Caller,
  options: object,
  trainer: Trainer,
): [training: TrainingOptions, own: Record<string, unknown>] {
  const own = { ...heldOutOptions, ...caller.options };
  const named = canonicalOptions(options, { ...trainer.options, ...own }, refuseAbsentParameter);
  resolveParameters({ ...foldParameters, ...searchParameters, ...presetParameters }, named);
  checkType("foldColumn", named.foldColumn, "string");
  decisionsOf(named);
  const misplaced = [...TRAINING_ONLY, ...(caller.chooses ? [] : ["valid"])].find(
    (name) => name in named,
  );
  if (misplaced)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for train, not for ${caller.name}, which holds out rows and runs its own rounds. Leave it out.`,
    );
  checkOneDivision(named);
  return [trainer.checkOptions(optionsIn(trainer.options, named)), optionsIn(own, named)];
}

export async function heldOutPlan(
  caller: Caller,
  data: Data,
  options: object,
  trainer: Trainer,
): Promise<HeldOutPlan> {
  const [named, own] = checkHeldOutOptions(caller, options, trainer);
  const { catalog, objectives, finder } = trainer;
  const onWarning = named.onWarning ?? (named.verbosity === 0 ? () => {} : warnOnConsole);
  const isOpen = named.valid === undefined && DIVIDING.every((name) => own[name] === undefined);
  const read = await readData(
    data,
    named,
    { foldColumn: own.foldColumn as string | undefined, isOpen },
    onWarning,
    !caller.derives ? "never" : own.preset === "best" ? "always" : "alone",
  );
  const inferred =
    named.objective === undefined && caller.chooses
      ? inferTask(dataOf(read.matrix), objectives, named.numClass)
      : undefined;
  for (const finding of inferred?.findings ?? []) onWarning(finding.message, finding);
  const { objective, data: matrix } = trainer.task(read.matrix, {
    ...named,
    objective: named.objective ?? (inferred && objectives[inferred.kind]),
  });
  const { start } = read;
  const all = { threshold: caller.chooses ? start?.threshold : undefined, ...named, ...own };
  const { chosen, followsLoss } = metricsFor(
    objective,
    labelsIn(matrix),
    all,
    catalog,
    caller.stopsOnLoss,
  );
  // A starting model's settings stand in for those that would be chosen. A blend's members differ from them anyway.
  const choosesSettings = caller.chooses && (!hasSettings(start) || own.preset === "best");
  const metrics = catalog.metrics(chosen, named);

  const settings = {
    objective: objective.name,
    ...(choosesSettings && { unseenMissing: "heavier" }),
    ...optionsIn(trainer.parameters, named),
    ...(isSoftmaxLink(objective.link) && !matrix.schema.classes && { numClass: objective.outputs }),
    metrics: chosen,
  };
  const task = taskOf(objective);
  const ranks = task === "ranking" || metrics.some(({ scope }) => scope === "group");
  const choices = caller.chooses && {
    followsLoss,
    hessianFactor: objective.hessianFactor,
    ...(choosesSettings && {
      variants: variantsFor(matrix, objective, named, finder, !!caller.derives),
      // Statistics are learned from later rows too, and would stand in for the time.
      variantsInTime: variantsFor(matrix, objective, named, finder, false),
    }),
    valid: named.valid && (await readValid(named.valid, matrix, named, onWarning, start)),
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
      learner: trainer.learner,
      initModel: start,
      metrics,
      settings,
      ranks,
      onWarning,
      signal: named.signal,
      source: read.source,
      classifies: task === "classification",
      higherIsBetter: metrics.at(-1)?.higherIsBetter,
      // A function cannot go to another thread.
      workerEntry: isPlain(settings) ? trainer.workerEntry(named) : undefined,
    },
  };
}

function isPlain(value: unknown): boolean {
  return (
    typeof value !== "function" &&
    (typeof value !== "object" || Object.values(value ?? {}).every(isPlain))
  );
}
