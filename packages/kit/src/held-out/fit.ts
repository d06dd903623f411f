// fit, crossValidate and tune. Their code is @gbt/tune's, which loads at the first call.
import type { ColumnOf, Data } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type {
  CrossValidation,
  HeldOutOptions,
  SearchOptions,
  SearchResult,
  SegmentBy,
} from "@gbt/tune";
import type {
  FitDataOptions,
  FitDataSummary,
  TaskSummary,
  TRAINING_ONLY,
} from "@gbt/tune/internal";
import { optionsNow } from "../options-now.js";
import type { Noted, TypesOf, UnknownOptions } from "../training/model-types.js";
import type { TrainOptions } from "../training/options.js";

interface SharedOptions<Name extends string>
  extends Omit<TrainOptions<Name>, (typeof TRAINING_ONLY)[number] | "valid">,
    HeldOutOptions {}

/** The options of `crossValidate`. */
export interface CrossValidateOptions<Name extends string = string> extends SharedOptions<Name> {
  /** What divides the rows into segments to score: a column, or a value for each row. */
  readonly by?: SegmentBy;
}
/** The options of `fit`. */
export interface FitOptions<Name extends string = string>
  extends SharedOptions<Name>,
    FitDataOptions {
  /** Rows to score in place of folds. The model is not trained on them. */
  readonly valid?: Data;
}
/** The options of `tune`. */
export interface TuneOptions<Name extends string = string>
  extends SharedOptions<Name>,
    SearchOptions,
    Pick<FitOptions, "valid"> {}

/** What a fit chose, and how the model scored on held-out rows. */
export interface FitSummary extends FitDataSummary {}

/** Infers the task, chooses the settings that are not given, and trains. The model's `summary` is not saved with it. */
export function fit<D extends Data, const Stated = UnknownOptions>(
  data: D,
  options?: FitOptions<ColumnOf<D>> & Noted<Stated>,
): Promise<Model<TypesOf<D, Stated>> & { readonly summary: FitSummary }>;
export async function fit(
  data: Data,
  options: FitOptions = {},
): Promise<Model & { readonly summary: FitSummary }> {
  const given = optionsNow(options);
  const { fitData, trainer } = await import("./trainer.js");
  return fitData(data, given, trainer);
}

/** Scores what `train` would do with these options, less any identifiers, on rows that it was not trained on. */
export async function crossValidate<D extends Data>(
  data: D,
  options: CrossValidateOptions<ColumnOf<D>> = {},
): Promise<CrossValidation & TaskSummary> {
  const given = optionsNow(options);
  const { crossValidateData, trainer } = await import("./trainer.js");
  return crossValidateData(data, given, trainer);
}

/** Searches for settings, for the task that `fit` would infer. Spread the result's `settings` into the options of `train`. */
export async function tune<D extends Data>(
  data: D,
  options: TuneOptions<ColumnOf<D>> = {},
): Promise<SearchResult & TaskSummary> {
  const given = optionsNow(options);
  const { searchData, trainer } = await import("./trainer.js");
  return searchData(data, given, trainer);
}
