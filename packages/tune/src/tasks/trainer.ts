// What reading data and choosing a task need of whoever assembles this package. It knows no
// objective's name and no split finder's parameter, so those come from here.
import type { BoostOptions } from "@gbt/booster";
import type { Declarations, Objective, OtherOptions } from "@gbt/core";
import type { Data, DMatrix, TableOptions } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Catalog, MetricChoice } from "../catalog.js";
import type { Learner, Options } from "../learner.js";
import type { PoolOptions } from "../training/pool.js";

/** The options of training, as far as they are read here. The others pass to the learner. */
export interface TrainingOptions
  extends TableOptions,
    Omit<
      BoostOptions,
      "objective" | "splitFinder" | "valid" | "metrics" | "storage" | "checkpoint"
    > {
  readonly objective?: string | Objective;
  readonly numClass?: number;
  readonly metrics?: MetricChoice;
  readonly valid?: Data | Readonly<Record<string, Data>>;
  readonly derive?: unknown;
  readonly verbosity?: number;
}

/** What labels can be taken for. Grades are whole numbers of relevance, and bounds are those of a time. */
export type LabelKind =
  "numbers" | "counts" | "twoClasses" | "classes" | "grades" | "order" | "bounds";

/** The split finder's settings that the presets choose among. */
export interface FinderSettings {
  /** So many bins for each number, or nothing if the finder that is asked for has none. */
  bins(count: number, given: TrainingOptions): Options;
  /** Categories are split off one at a time. */
  readonly oneHot: Options;
  /** They are divided freely, in columns of more than `mostOneHot`. */
  readonly freeDivision: Options;
  readonly mostOneHot: number;
  /** Whether the options say which of those it is to be. */
  isDivisionGiven(given: TrainingOptions): boolean;
}

export interface Trainer {
  readonly catalog: Catalog;
  /** Takes objectives and metrics by name. */
  readonly learner: Learner;
  /** Learns the size of a model's errors, for its intervals. */
  readonly spreadLearner: Learner;
  /** All the options of training; and those among them that are the learner's settings. */
  readonly options: OtherOptions;
  readonly parameters: Declarations;
  /** Refuses bad ones, and adds what the others imply. */
  checkOptions(options: Options): TrainingOptions;
  /** The name of the objective for each kind of label. */
  readonly objectives: Readonly<Record<LabelKind, string>>;
  /** The objective that the options ask for, and the data with its labels as that needs them. */
  task(matrix: DMatrix, options: TrainingOptions): { objective: Objective; data: DMatrix };
  readonly finder: FinderSettings;
  /** What serves folds on another thread, if these options allow that. */
  workerEntry(given: TrainingOptions): PoolOptions["workerEntry"];
  /** An outline of each column's values, to store in a model. */
  profileOf(matrix: DMatrix): Model["profile"];
}
