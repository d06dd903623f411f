import { boosterParameters } from "@gbt/booster/internal";
import type { WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  type OtherOptions,
  resolveParameters,
  warnOnConsole,
} from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { dataOf } from "@gbt/dmatrix/internal";
import { type FoldRequest, foldParameters, foldsOf, type Split } from "./folds.js";
import type { Learner, Options } from "./lane.js";
import { Track, type TrackOptions } from "./track.js";
import { type HeldOutScore, race, Trial } from "./trial.js";

/** How the work is going. Return "stop" to finish with what is known so far. */
export interface Progress {
  /** The rounds trained; or in a search, the trials finished. */
  readonly done: number;
  readonly most: number;
  /** The last metric, and its best held-out score so far. */
  readonly metric: string;
  readonly score: number;
  /** Its held-out score after each round, for the settings that are ahead. */
  readonly curve: readonly number[];
}

export interface HeldOutOptions extends Given<typeof foldParameters> {
  /** For time-ordered folds: the feature that orders the rows. Default: their order as given. */
  readonly time?: string;
  readonly onProgress?: (progress: Progress) => unknown;
}

export interface LearnerOptions extends HeldOutOptions {
  readonly learner: Learner;
  /** Passed to the learner, under their camelCase names. `seed` also divides the rows. */
  readonly settings?: Options;
  /** Of the learner's last metric. Default false. */
  readonly higherIsBetter?: boolean;
  /** Whether the metrics score an order within groups. Otherwise groups only shape the folds. Default false. */
  readonly ranks?: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning?: WarningHandler;
}

/** What kit adds to `LearnerOptions`. */
export interface LaneOptions {
  /**
   * With this, folds run on several threads. It is the URL of a module whose default export calls
   * `serveLane`. In a browser, it starts a Worker that passes each message's data to `serveLane`,
   * and posts any message when that has settled.
   */
  readonly laneModule?: string | (() => Worker);
}

export interface CrossValidation {
  readonly split: Split;
  readonly folds: number;
  /** The rounds to use: with early stopping, the best. */
  readonly rounds: number;
  /** By metric. */
  readonly scores: Readonly<Record<string, HeldOutScore>>;
  /** By metric, the mean score after each round. */
  readonly curves: Readonly<Record<string, readonly number[]>>;
}

export const heldOutOptions = { ...foldParameters, time: {}, onProgress: {} };

/** The options, checked. */
export interface Setup extends TrackOptions, Pick<LearnerOptions, "onProgress"> {
  readonly named: Options;
  /** For the learner: without `threads`, `rounds` and `earlyStoppingRounds`, which are the caller's to apply. */
  readonly settings: Options;
  readonly rounds?: number;
  readonly patience?: number;
  readonly higherIsBetter: boolean;
  readonly request: FoldRequest;
}

export function setupOf(given: LearnerOptions, more: OtherOptions = {}): Setup {
  const own = {
    learner: {},
    settings: {},
    higherIsBetter: {},
    ranks: {},
    laneModule: {},
    signal: {},
    onWarning: {},
  };
  const named = canonicalOptions(given, { ...heldOutOptions, ...own, ...more });
  const {
    learner,
    settings: all = {},
    time,
    onProgress,
    laneModule,
    signal,
    ...rest
  } = named as unknown as LearnerOptions & LaneOptions;
  const { higherIsBetter = false, ranks = false, onWarning = warnOnConsole } = rest;
  checkType("learner", learner ?? null, "function");
  checkType("time", time, "string");
  checkType("onProgress", onProgress, "function");
  checkSignal(signal);
  const { threads: _, rounds, earlyStoppingRounds, ...settings } = all;
  const {
    seed,
    threads,
    earlyStoppingRounds: patience,
  } = resolveParameters(boosterParameters, {
    ...{ rounds, earlyStoppingRounds, seed: all.seed, threads: all.threads },
  });
  return {
    ...{ named, learner, laneModule, threads, signal, onWarning, onProgress, settings },
    ...{ rounds: rounds as number | undefined, patience, higherIsBetter, ranks },
    request: { ...resolveParameters(foldParameters, named), time, seed },
  };
}

export function progressOf({ round, stopping, metrics, bestLoss, losses }: Trial): Progress {
  const scoreOf = (loss: number): number => (stopping.higherIsBetter ? -loss : loss);
  return {
    done: round,
    most: stopping.rounds,
    metric: metrics.at(-1) as string,
    score: scoreOf(bestLoss),
    curve: losses.map(scoreOf),
  };
}

/** Scores one choice of settings on rows that it was not trained on. Early stopping follows the mean over the folds. */
export async function crossValidate(
  matrix: DMatrix,
  options: LearnerOptions,
): Promise<CrossValidation> {
  const setup = setupOf(options);
  const {
    settings,
    rounds = boosterParameters.rounds.default,
    patience,
    higherIsBetter,
    onProgress,
  } = setup;
  const data = dataOf(matrix);
  const folds = foldsOf(data, setup.request);
  const track = new Track(data, folds, setup, folds.count, rounds);
  try {
    const baseline = await track.baseline(settings);
    const trial = new Trial(settings, { rounds, patience, higherIsBetter }, folds.count);
    await race(track, [trial], { onStep: () => onProgress?.(progressOf(trial)) });
    return {
      split: folds.split,
      folds: folds.count,
      rounds: trial.chosenRound,
      scores: trial.scores(baseline),
      curves: Object.fromEntries(trial.metrics.map((metric) => [metric, trial.curve(metric)])),
    };
  } finally {
    await track.close();
  }
}
