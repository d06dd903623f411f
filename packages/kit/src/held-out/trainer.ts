// What @gbt/tune is handed: `train`, and the names and settings that it does not know.
import { LIMITS } from "@gbt/core";
import { profileOf } from "@gbt/explain";
import { crossValidateData, fitData, searchData, type Trainer } from "@gbt/tune/internal";
import { workerEntry } from "#fold-worker-entry";
import { catalog } from "../names/catalog.js";
import type { ObjectiveName } from "../names/objectives.js";
import { declarations } from "../names/parameters.js";
import { checkOptions, TRAIN_OPTIONS, type TrainOptions } from "../training/options.js";
import { taskOf, withImpliedOptions } from "../training/task.js";
import { train } from "../training/train.js";

export { crossValidateData, fitData, searchData };

/** XGBoost tries one category against the rest up to this many levels, and beyond that divides them freely. */
const USUAL_ONE_HOT = 4;
const ONE_HOT = { maxCatToOnehot: LIMITS.levels };

export const trainer: Trainer = {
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
