// fit, crossValidate and tune: those of @gbt/tune, with `train` for their learner.
import { LIMITS } from "@gbt/core";
import { profileOf } from "@gbt/explain";
import type { Model } from "@gbt/model";
import type {
  CrossValidation,
  HeldOutOptions,
  SearchOptions,
  SearchResult,
  SegmentBy,
} from "@gbt/tune";
import {
  crossValidateData,
  type FitDataOptions,
  type FitDataSummary,
  fitData,
  searchData,
  type TaskSummary,
  type TRAINING_ONLY,
  type Trainer,
} from "@gbt/tune/internal";
import { workerEntry } from "#fold-worker-entry";
import { catalog } from "./catalog.js";
import type { ColumnOf, Data } from "./data.js";
import type { Noted, TypesOf, UnknownOptions } from "./model-types.js";
import type { ObjectiveName } from "./objectives.js";
import { declarations } from "./parameters.js";
import { taskOf, withImpliedOptions } from "./task.js";
import { checkOptions, TRAIN_OPTIONS, type TrainOptions, train } from "./train.js";

interface SharedOptions<Name extends string>
  extends Omit<TrainOptions<Name>, (typeof TRAINING_ONLY)[number] | "valid">,
    HeldOutOptions {}

export interface CrossValidateOptions<Name extends string = string> extends SharedOptions<Name> {
  /** What divides the rows into segments to score: a column, or a value for each row. */
  readonly by?: SegmentBy;
}
export interface FitOptions<Name extends string = string>
  extends SharedOptions<Name>,
    FitDataOptions {
  /** Rows to score in place of folds. The model is not trained on them. */
  readonly valid?: Data;
}
export interface TuneOptions<Name extends string = string>
  extends SharedOptions<Name>,
    SearchOptions,
    Pick<FitOptions, "valid"> {}

export interface FitSummary extends FitDataSummary {}

/** XGBoost tries one category against the rest up to this many levels, and beyond that divides them freely. */
const USUAL_ONE_HOT = 4;
const ONE_HOT = { maxCatToOnehot: LIMITS.levels };

const trainer: Trainer = {
  catalog,
  learner: train,
  spreadLearner: (sizes, settings) =>
    train(sizes, {
      ...settings,
      objective: "reg:gamma",
      ...ONE_HOT,
      unseenMissing: "heavier",
    } as TrainOptions),
  options: TRAIN_OPTIONS,
  parameters: declarations,
  checkOptions: (options) => withImpliedOptions(checkOptions(options)),
  objectives: {
    numbers: "reg:squarederror",
    counts: "count:poisson",
    twoClasses: "binary:logistic",
    classes: "multi:softprob",
    grades: "rank:ndcg",
    order: "rank:pairwise",
    bounds: "survival:aft",
  } satisfies Record<string, ObjectiveName>,
  task: (matrix, options: TrainOptions) => taskOf(matrix, options),
  finder: {
    bins: (maxBin, { treeMethod }: TrainOptions) => (treeMethod === "exact" ? {} : { maxBin }),
    oneHot: ONE_HOT,
    freeDivision: { maxCatToOnehot: USUAL_ONE_HOT },
    mostOneHot: USUAL_ONE_HOT,
    isDivisionGiven: ({ maxCatToOnehot }: TrainOptions) => maxCatToOnehot !== undefined,
  },
  // Folds on a GPU stay on this thread, where they share one device.
  workerEntry: ({ device }: TrainOptions) => (device === "gpu" ? undefined : workerEntry),
  profileOf,
};

/** Infers the task, chooses the settings that are not given, and trains. The model's `summary` is not saved with it. */
export function fit<D extends Data, const Stated = UnknownOptions>(
  data: D,
  options?: FitOptions<ColumnOf<D>> & Noted<Stated>,
): Promise<Model<TypesOf<D, Stated>> & { readonly summary: FitSummary }>;
export function fit(
  data: Data,
  options: FitOptions = {},
): Promise<Model & { readonly summary: FitSummary }> {
  return fitData(data, options, trainer);
}

/** Scores what `train` would do with these options, less any identifiers, on rows that it was not trained on. */
export function crossValidate<D extends Data>(
  data: D,
  options: CrossValidateOptions<ColumnOf<D>> = {},
): Promise<CrossValidation & TaskSummary> {
  return crossValidateData(data, options, trainer);
}

/** Searches for settings, for the task that `fit` would infer. Spread the result's `settings` into the options of `train`. */
export function tune<D extends Data>(
  data: D,
  options: TuneOptions<ColumnOf<D>> = {},
): Promise<SearchResult & TaskSummary> {
  return searchData(data, options, trainer);
}
