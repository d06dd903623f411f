import type {
  Collective,
  Given,
  Metric,
  Objective,
  SplitFinder,
  Storage,
  WarningHandler,
} from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { boosterParameters } from "../settings/parameters.js";
import type { RateOptions } from "../settings/schedule.js";
import type { CheckpointStore } from "./checkpoint-store.js";

/** What `onRound` is told of a finished round. */
export interface RoundReport {
  /** The round just finished, from 1, and the last to come. Both count those of `initModel`. */
  readonly round: number;
  readonly rounds: number;
  /** By data set, then by metric: `scores.valid.rmse`. */
  readonly scores: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** With early stopping, the best round so far. */
  readonly bestRound?: number;
}

/** The options of `boost`. */
export interface BoostOptions extends Given<Omit<typeof boosterParameters, "eta">>, RateOptions {
  readonly objective: Objective;
  readonly splitFinder: SplitFinder;
  /** A model to train on from: the result has its trees, up to its best round, and `rounds` more. Its settings are the defaults. */
  readonly initModel?: Model;
  readonly xgb_model?: Model;
  /** Add no trees to `initModel`, but keep its splits and fit its leaves to these rows. */
  readonly refresh?: boolean;
  /** Data to score after each round: one set, called "valid", or several by name. */
  readonly valid?: DMatrix | Readonly<Record<string, DMatrix>>;
  /** Scored on `valid`; without it, on the training data, as "train". */
  readonly metrics?: readonly Metric[];
  /** Called, and awaited, after each round. Return "stop" to finish with the rounds so far. */
  readonly onRound?: (report: RoundReport) => unknown;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Trains one model over several processes, each passing its own rows under the same schema. */
  readonly collective?: Collective;
  /** Saves the rounds as they are done, and resumes from them, to the same model as without a break. */
  readonly checkpoint?: CheckpointStore;
  /** A limit on memory, and the disk for bins that do not fit: see `withStorage` in @gbt/io. */
  readonly storage?: Storage;
}

/** The options that pass through `train` unchanged. */
export const runOptions = {
  initModel: { aliases: ["xgb_model"] },
  refresh: {},
  onRound: {},
  signal: {},
  onWarning: {},
};
