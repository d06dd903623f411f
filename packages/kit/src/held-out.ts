// fit, crossValidate and tune: @gbt/tune, with tables, and objectives and metrics by name.

import { keptModel, refuseAbsentParameter } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkType,
  type Given,
  LIMITS,
  resolveParameters,
  type Warning,
} from "@gbt/core";
import { SparseTable } from "@gbt/dmatrix/internal";
import { Model, type Model as TrainedModel } from "@gbt/model";
import { describeDerivation } from "@gbt/model/internal";
import * as tuning from "@gbt/tune";
import {
  decisionOptions,
  type HeldOutPredictions,
  type SegmentBy,
  searchParameters,
  timeParameters,
} from "@gbt/tune/internal";
import type { ColumnOf, Data } from "./data.js";
import { type HeldOutPlan, heldOutPlan, type NOT_HERE, type TaskSummary } from "./held-out-plan.js";
import type { Noted, TypesOf, UnknownOptions } from "./model-types.js";
import { declarations } from "./parameters.js";
import { membersFor, presetParameters, suggestionFor } from "./presets.js";
import { type RecordOptions, recordOf, recordOptions } from "./record.js";
import { keepForReport } from "./reporting/held-out.js";
import { type TrainOptions, train } from "./train.js";

interface SharedOptions<Name extends string>
  extends Omit<TrainOptions<Name>, (typeof NOT_HERE)[number] | "valid">,
    tuning.HeldOutOptions {}

export interface CrossValidateOptions<Name extends string = string> extends SharedOptions<Name> {
  /** What divides the rows into segments to score: a column, or a value for each row. */
  readonly by?: SegmentBy;
}
export interface FitOptions<Name extends string = string>
  extends SharedOptions<Name>,
    tuning.DecisionOptions,
    RecordOptions,
    Given<typeof timeParameters & typeof presetParameters> {
  /** Rows to score in place of folds. The model is not trained on them. */
  readonly valid?: Data;
  /** Keep the held-out rows and their predictions while the model is in memory, for `report(model)`. */
  readonly report?: boolean;
}
export interface TuneOptions<Name extends string = string>
  extends SharedOptions<Name>,
    tuning.SearchOptions,
    Pick<FitOptions, "valid"> {}

export interface FitSummary extends tuning.FitSummary, TaskSummary {
  /** What the model derives from the columns, in words. */
  readonly derived: readonly string[];
  /** Where the preset "best" would get more from the table. It is no warning. */
  readonly suggestion?: Warning;
}

const FIT = {
  name: "fit",
  options: {
    ...timeParameters,
    ...presetParameters,
    ...decisionOptions,
    report: {},
    ...recordOptions,
  },
  chooses: true,
  derives: true,
  stopsOnLoss: true,
};
const CROSS_VALIDATE = { name: "crossValidate", options: { by: {} }, chooses: false };
const TUNE = { name: "tune", options: { ...searchParameters, space: {} }, chooses: true };

/** Learns the size of a model's errors, for its intervals. */
const spreadLearner: tuning.Learner = (sizes, settings) =>
  train(sizes, {
    ...settings,
    objective: "reg:gamma",
    maxCatToOnehot: LIMITS.levels,
    unseenMissing: "heavier",
  } as TrainOptions);

/** Infers the task, chooses the settings that are not given, and trains. The model's `summary` is not saved with it. */
export function fit<D extends Data, const Stated = UnknownOptions>(
  data: D,
  options?: FitOptions<ColumnOf<D>> & Noted<Stated>,
): Promise<TrainedModel<TypesOf<D, Stated>> & { readonly summary: FitSummary }>;
export async function fit(
  data: Data,
  options: FitOptions = {},
): Promise<TrainedModel & { readonly summary: FitSummary }> {
  const started = performance.now();
  const plan = await heldOutPlan(FIT, data, options);
  const { timeLimit } = resolveParameters(timeParameters, plan.options);
  const left =
    timeLimit && Math.max(Number.MIN_VALUE, timeLimit - (performance.now() - started) / 1000);
  const { preset, profile, notes, report, ...others } = plan.options;
  checkType("report", report, "boolean");
  let heldOut: HeldOutPredictions | undefined;
  const record = recordOf(plan.matrix, { profile, notes, initModel: plan.named.initModel });
  const isBest = preset === "best";
  const { model, summary } = await tuning.fitModel(plan.matrix, {
    ...others,
    ...(isBest && { members: membersFor(plan.matrix, plan.named) }),
    spreadLearner,
    timeLimit: left,
    ...(report === true && { onHeldOut: (own: HeldOutPredictions) => (heldOut = own) }),
  });
  const { initModel } = plan.named;
  // It needs no column that is new, unless what was learned from these rows does.
  const isUnchanged =
    summary.settings.rounds === 0 &&
    !summary.calibration &&
    !model.interval &&
    profile === undefined;
  const decides =
    model.threshold !== undefined ||
    initModel?.defaultOutput === "class" ||
    (plan.task.reason && model.classes);
  const result = new Model({
    ...(initModel && isUnchanged ? keptModel(initModel, model) : model),
    ...(isUnchanged ? { notes: record.notes ?? initModel?.notes } : record),
    defaultOutput: decides ? "class" : "value",
  });
  const suggestion = isBest ? undefined : suggestionFor(plan.matrix, plan.read.unusedText ?? []);
  const value: FitSummary = {
    ...completed(summary, plan),
    settings: forTraining(summary.settings, plan),
    derived: model.derived?.map((own) => describeDerivation(own, model.schema)) ?? [],
    ...(suggestion && { suggestion }),
  };
  if (heldOut) keepForReport(result, heldOut, value, plan);
  return Object.defineProperty(result, "summary", { value }) as TrainedModel & {
    summary: FitSummary;
  };
}

/** Scores what `train` would do with these options, less any identifiers, on rows that it was not trained on. */
export async function crossValidate<D extends Data>(
  data: D,
  options: CrossValidateOptions<ColumnOf<D>> = {},
): Promise<tuning.CrossValidation & TaskSummary> {
  const plan = await heldOutPlan(CROSS_VALIDATE, data, options);
  // A LibSVM file is no source of columns, but its rows can be divided by their qid.
  const table = data instanceof SparseTable ? data : plan.read.source?.table;
  const own = { ...plan.options, table };
  return completed(await tuning.crossValidate(plan.matrix, own), plan);
}

/** Searches for settings, for the task that `fit` would infer. Spread the result's `settings` into the options of `train`. */
export async function tune<D extends Data>(
  data: D,
  options: TuneOptions<ColumnOf<D>> = {},
): Promise<tuning.SearchResult & TaskSummary> {
  const plan = await heldOutPlan(TUNE, data, options);
  const { space } = plan.options;
  const result = await tuning.search(plan.matrix, {
    ...plan.options,
    space: (space &&
      canonicalOptions(
        space,
        declarations,
        refuseAbsentParameter,
      )) as tuning.SearchOptions["space"],
  });
  return { ...completed(result, plan), settings: forTraining(result.settings, plan) };
}

function completed<Result extends Pick<FitSummary, "findings">>(
  result: Result,
  { task, findings }: HeldOutPlan,
): Result & TaskSummary {
  return { ...task, ...result, findings: [...findings, ...result.findings] };
}

/** Metrics without validation data would score the training rows every round. */
function forTraining(
  { metrics: _, ...settings }: FitSummary["settings"],
  { read: { ignore, text, lists } }: HeldOutPlan,
): FitSummary["settings"] {
  return { ...settings, ...(ignore && { ignore }), ...(text && { text }), ...(lists && { lists }) };
}
