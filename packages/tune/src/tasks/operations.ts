// fit, crossValidate and tune on any data, with the task inferred, and objectives and metrics by name.

import { keptModel, refuseAbsentParameter } from "@gbt/booster/internal";
import {
  canonicalOptions,
  checkType,
  type Given,
  resolveParameters,
  type Warning,
} from "@gbt/core";
import { type Data, SparseTable } from "@gbt/dmatrix";
import { describeDerivation, Model } from "@gbt/model";
import { keepForReport } from "../assessment/out-of-fold.js";
import { type DecisionOptions, decisionOptions } from "../decisions/decide.js";
import { fitModel } from "../fit/fit.js";
import type { FitSummary } from "../fit/summary.js";
import { type CrossValidation, crossValidate } from "../held-out/cross-validate.js";
import type { HeldOutPredictions } from "../held-out/predictions.js";
import {
  type SearchOptions,
  type SearchResult,
  search,
  searchParameters,
} from "../search/search.js";
import { timeParameters } from "../settings/time-limit.js";
import { type HeldOutPlan, heldOutPlan, type TaskSummary } from "./plan.js";
import { membersFor, presetParameters, suggestionFor } from "./presets.js";
import { type RecordOptions, recordOf, recordOptions } from "./record.js";
import type { Trainer } from "./trainer.js";

/** What `fitData` takes beside the options of training and of the folds. */
export interface FitDataOptions
  extends DecisionOptions,
    RecordOptions,
    Given<typeof timeParameters & typeof presetParameters> {
  /** Keep the held-out rows and their predictions while the model is in memory, for `report(model)`. */
  readonly report?: boolean;
}

export interface FitDataSummary extends FitSummary, TaskSummary {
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

/** `options` are those of training, of the folds, and `FitDataOptions`. The summary is not saved with the model. */
export async function fitData(
  data: Data,
  options: object,
  trainer: Trainer,
): Promise<Model & { readonly summary: FitDataSummary }> {
  const started = performance.now();
  const plan = await heldOutPlan(FIT, data, options, trainer);
  const { timeLimit } = resolveParameters(timeParameters, plan.options);
  const left =
    timeLimit && Math.max(Number.MIN_VALUE, timeLimit - (performance.now() - started) / 1000);
  const { preset, profile, notes, report, ...others } = plan.options;
  checkType("report", report, "boolean");
  let heldOut: HeldOutPredictions | undefined;
  const record = recordOf(
    plan.matrix,
    { profile, notes, initModel: plan.named.initModel },
    trainer,
  );
  const isBest = preset === "best";
  const { model, summary } = await fitModel(plan.matrix, {
    ...others,
    ...(isBest && { members: membersFor(plan.matrix, plan.named, trainer.finder) }),
    spreadLearner: trainer.spreadLearner,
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
  const value: FitDataSummary = {
    ...withTask(summary, plan),
    settings: forTraining(summary.settings, plan),
    derived: model.derived?.map((own) => describeDerivation(own, model.schema)) ?? [],
    ...(suggestion && { suggestion }),
  };
  if (heldOut)
    keepForReport(result, heldOut, value, {
      matrix: plan.matrix,
      source: plan.read.source,
      metrics: plan.options.metrics,
    });
  return Object.defineProperty(result, "summary", { value }) as Model & {
    summary: FitDataSummary;
  };
}

export async function crossValidateData(
  data: Data,
  options: object,
  trainer: Trainer,
): Promise<CrossValidation & TaskSummary> {
  const plan = await heldOutPlan(CROSS_VALIDATE, data, options, trainer);
  // A LibSVM file is no source of columns, but its rows can be divided by their qid.
  const table = data instanceof SparseTable ? data : plan.read.source?.table;
  const own = { ...plan.options, table };
  return withTask(await crossValidate(plan.matrix, own), plan);
}

export async function searchData(
  data: Data,
  options: object,
  trainer: Trainer,
): Promise<SearchResult & TaskSummary> {
  const plan = await heldOutPlan(TUNE, data, options, trainer);
  const { space } = plan.options;
  const result = await search(plan.matrix, {
    ...plan.options,
    space: (space &&
      canonicalOptions(space, trainer.parameters, refuseAbsentParameter)) as SearchOptions["space"],
  });
  return { ...withTask(result, plan), settings: forTraining(result.settings, plan) };
}

function withTask<Result extends Pick<FitSummary, "findings">>(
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
