import { GbtError } from "@gbt/core";
import { showOption } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import type { Job, Options, Scores } from "./lane.js";
import type { Track } from "./track.js";

/** A step of the race should take about this many milliseconds. Its length never changes a result. */
const STEP_MILLISECONDS = 150;

export interface Stopping {
  readonly rounds: number;
  /** Stop after this many rounds without a better mean of the last metric. */
  readonly patience?: number;
  /** A gain of less than this share of the score, or than this amount, does not renew the patience. */
  readonly tolerance?: { readonly share: number; readonly amount: number };
  readonly higherIsBetter: boolean;
  /** Asked after each round whether to give the trial up. */
  isHopeless?(trial: Trial): boolean;
}

export interface HeldOutScore {
  /** The mean over the folds, and their standard deviation. */
  readonly score: number;
  readonly deviation: number;
  /** The mean for a model that ignores the features. */
  readonly baseline: number;
}

export const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** One choice of settings, tried on every fold. */
export class Trial {
  readonly settings: Options;
  readonly stopping: Stopping;
  /** By fold, then by round. */
  readonly folds: readonly Scores[];
  /** The mean of the last metric after each round, signed so that lower is better, and the best so far. */
  readonly losses: number[] = [];
  bestRound = 0;
  /** With at least `round` rounds. */
  model?: Model;
  ending?: "rounds" | "patience" | "hopeless" | "time";
  #renewed = { round: 0, loss: Infinity };

  constructor(settings: Options, stopping: Stopping, folds: number) {
    this.settings = settings;
    this.stopping = stopping;
    this.folds = Array.from({ length: folds }, () => []);
  }

  get round(): number {
    return this.losses.length;
  }

  get bestLoss(): number {
    return this.losses[this.bestRound - 1];
  }

  get metrics(): string[] {
    return Object.keys(this.folds[0][0]);
  }

  /** Takes new scores, by fold and then by round, as far as the trial goes. */
  take(scores: readonly Scores[]): void {
    const { rounds, patience, tolerance = { share: 0, amount: 0 }, isHopeless } = this.stopping;
    for (let k = 0; k < scores[0].length && !this.ending; k++) {
      for (const [fold, own] of this.folds.entries()) own.push(scores[fold][k]);
      const loss = meanOf(this.folds.map((_, fold) => this.#lossOf(fold, this.round + 1)));
      if (Number.isNaN(loss) && patience !== undefined) {
        throw new GbtError(
          "INVALID_METRIC",
          `${this.metrics.at(-1)} is NaN on a fold, so the rounds cannot be chosen by it. Lower ${showOption("folds")}, or put another metric last.`,
        );
      }
      const round = this.losses.push(loss);
      if (round === 1 || loss < this.bestLoss) this.bestRound = round;
      if (loss + Math.max(tolerance.amount, tolerance.share * Math.abs(loss)) < this.#renewed.loss)
        this.#renewed = { round, loss };
      if (round - this.#renewed.round >= (patience ?? Infinity)) this.ending = "patience";
      else if (round === rounds) this.ending = "rounds";
      else if (isHopeless?.(this)) this.ending = "hopeless";
    }
  }

  /** The round to use: the best if there is early stopping, and otherwise the last. */
  get chosenRound(): number {
    return this.stopping.patience === undefined ? this.round : this.bestRound;
  }

  /** Where a round was chosen, each fold is scored at the one that the other folds would choose, so that the choice cannot flatter it. */
  scores(baseline: Scores): Record<string, HeldOutScore> {
    const { length } = this.folds;
    const rounds = this.folds.map((_, fold) => {
      if (length === 1 || this.stopping.patience === undefined) return this.chosenRound;
      const others = this.losses.map((loss, k) => loss * length - this.#lossOf(fold, k + 1));
      return others.reduce((best, loss, k) => (loss < others[best] ? k : best), 0) + 1;
    });
    return Object.fromEntries(
      this.metrics.map((metric) => {
        const values = rounds.map((round, fold) => this.folds[fold][round - 1][metric]);
        const score = meanOf(values);
        const deviation = Math.sqrt(meanOf(values.map((value) => (value - score) ** 2)));
        return [metric, { score, deviation, baseline: meanOf(baseline.map((own) => own[metric])) }];
      }),
    );
  }

  /** The mean over the folds after each round. */
  curve(metric: string): number[] {
    return this.losses.map((_, k) => meanOf(this.folds.map((own) => own[k][metric])));
  }

  #lossOf(fold: number, round: number): number {
    const score = Object.values(this.folds[fold][round - 1]).at(-1) as number;
    return this.stopping.higherIsBetter ? -score : score;
  }
}

export interface RaceOptions {
  /** A time by `performance.now()`. Every trial gets at least one round. */
  readonly deadline?: number;
  /** Gives each trial its `model`: from a run on all rows that keeps pace with the folds, or its one fold's. */
  readonly keep?: "whole" | "fold";
  /** Called after each step. "stop" ends the race as the deadline would. */
  onStep?(): unknown;
}

/** Takes trials forward together until each has ended. */
export async function race(
  track: Track,
  trials: readonly Trial[],
  options: RaceOptions = {},
): Promise<void> {
  const { deadline = Infinity, keep, onStep } = options;
  const enter = ({ settings, stopping: { rounds }, folds }: Trial): Job[] => [
    ...(keep === "whole"
      ? [track.enter({ ...settings, rounds, metrics: undefined }, undefined, true)]
      : []),
    ...folds.map((_, fold) => track.enter({ ...settings, rounds }, fold, keep === "fold")),
  ];
  const jobs = new Map(trials.map((trial) => [trial, enter(trial)]));
  for (let round = 0, step = 1; jobs.size > 0; ) {
    const started = performance.now();
    round += step;
    const steps = [...jobs].flatMap(([trial, own]) =>
      own.map((job) => [job, Math.min(round, trial.stopping.rounds)] as const),
    );
    const scores = await track.advance(steps);
    for (const [trial, own] of jobs)
      trial.take(scores.splice(0, own.length).slice(-trial.folds.length));

    const now = performance.now();
    const perRound = (now - started) / step;
    const stopped = (await onStep?.()) === "stop" || now + (round > 1 ? perRound : 0) >= deadline;
    for (const [trial, own] of jobs) {
      if (stopped) trial.ending ??= "time";
      if (!trial.ending) continue;
      const [model] = await Promise.all(own.map((job) => track.stop(job)));
      if (keep) trial.model = model;
      jobs.delete(trial);
    }
    // Short enough that little is trained beyond the point of stopping.
    const patience = Math.min(...trials.map(({ stopping }) => stopping.patience ?? Infinity));
    const affordable = Math.min(STEP_MILLISECONDS, deadline - now) / perRound;
    step = Math.max(1, Math.floor(Math.min(4 * step, affordable, patience / 3)));
  }
}
