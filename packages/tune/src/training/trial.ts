import { GbtError, showOption } from "@gbt/core";
import type { Model } from "@gbt/model";
import type { Options } from "../learner.js";
import { meanOf, type Scores } from "../scores.js";
import type { Job } from "./local-worker.js";

/** How many times its patience a trial waits for its score to move at all. */
const STANDSTILL = 3;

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

export interface Stopping {
  readonly rounds: number;
  /** Stop after this many rounds without a better mean of the last metric. */
  readonly patience?: number;
  /** A gain of less than this share of the score, or than this amount, does not renew the patience. */
  readonly tolerance?: { readonly share: number; readonly amount: number };
  readonly higherIsBetter: boolean;
  /** By fold, those of a starting model. With patience it counts as round 0, which may stay the best. */
  readonly start?: Scores;
  /** Asked after each round whether to give the trial up. */
  isHopeless?(trial: Trial): boolean;
}

/** One choice of settings, tried on every fold. */
export class Trial {
  readonly settings: Options;
  readonly stopping: Stopping;
  /** In place of the settings' `eta`, one for each round. Those that are still to come may be changed between steps. */
  readonly rates?: number[];
  /** By fold, then by round. */
  readonly folds: readonly Scores[];
  /** The mean of the last metric after each round, signed so that lower is better, and the best so far. */
  readonly losses: number[] = [];
  bestRound = 0;
  /** With at least `round` rounds, or as many as `RunOptions.pastBest` asks for. */
  model?: Model;
  /** If they were kept. */
  foldModels: readonly Model[] = [];
  /** Once it has ended, its run on each fold. */
  jobs: readonly Job[] = [];
  ending?: "rounds" | "patience" | "hopeless" | "time";
  /** By fold, then by round from 0, which is a starting model's. */
  readonly #foldLosses: number[][];
  #moved = false;
  #renewed: { round: number; loss: number };
  /** Infinity if round 0 cannot be chosen. */
  readonly #startLoss: number;

  constructor(settings: Options, stopping: Stopping, folds: number, rates?: number[]) {
    this.rates = rates;
    this.settings = settings;
    this.stopping = stopping;
    this.folds = Array.from({ length: folds }, () => []);
    this.#foldLosses = this.folds.map((_, fold) => [
      stopping.start ? this.#lossIn(stopping.start[fold]) : NaN,
    ]);
    const start = stopping.start && stopping.patience !== undefined ? this.#meanLoss(0) : NaN;
    this.#startLoss = Number.isNaN(start) ? Infinity : start;
    this.#renewed = { round: 0, loss: this.#startLoss };
  }

  get round(): number {
    return this.losses.length;
  }

  get bestLoss(): number {
    return this.lossAt(this.bestRound);
  }

  /** After so many more rounds with no gain, it ends. */
  get patienceLeft(): number {
    const { patience = Infinity } = this.stopping;
    return this.#renewed.round + (this.#moved ? 1 : STANDSTILL) * patience - this.round;
  }

  lossAt(round: number): number {
    return round === 0 ? this.#startLoss : this.losses[round - 1];
  }

  get metrics(): string[] {
    return Object.keys(this.folds[0][0]);
  }

  /** Takes new scores, by fold and then by round, as far as the trial goes. */
  take(scores: readonly Scores[]): void {
    const { rounds, patience, tolerance = { share: 0, amount: 0 }, isHopeless } = this.stopping;
    for (let k = 0; k < scores[0].length && !this.ending; k++) {
      for (const [fold, own] of this.folds.entries()) {
        own.push(scores[fold][k]);
        this.#foldLosses[fold].push(this.#lossIn(scores[fold][k]));
      }
      const loss = this.#meanLoss(this.round + 1);
      if (Number.isNaN(loss) && patience !== undefined) {
        throw new GbtError(
          "INVALID_METRIC",
          `${this.metrics.at(-1)} is NaN on every fold, so the rounds cannot be chosen by it. Lower ${showOption("folds")}, or put another metric last.`,
        );
      }
      const round = this.losses.push(loss);
      if ((round === 1 && this.#startLoss === Infinity) || loss < this.bestLoss)
        this.bestRound = round;
      if (loss + Math.max(tolerance.amount, tolerance.share * Math.abs(loss)) < this.#renewed.loss)
        this.#renewed = { round, loss };
      // A metric of classes stands still until the first prediction crosses over.
      this.#moved ||= loss !== this.losses[0];
      if (this.patienceLeft <= 0) this.ending = "patience";
      else if (round === rounds) this.ending = "rounds";
      else if (isHopeless?.(this)) this.ending = "hopeless";
    }
  }

  /**
   * The round to use: the best if there is early stopping, and otherwise the last. Among many rounds
   * one may beat a starting model by chance, so the folds must also gain at the rounds that the others choose.
   */
  get chosenRound(): number {
    if (this.stopping.patience === undefined) return this.round;
    if (this.#startLoss === Infinity) return this.bestRound;
    const losses = this.#roundsByOthers().map((round, fold) => this.#lossOf(fold, round));
    return meanOf(losses) < this.#startLoss ? this.bestRound : 0;
  }

  /** Where a round was chosen, each fold is scored at the one that the other folds would choose, so that the choice cannot flatter it. */
  get foldRounds(): number[] {
    const { chosenRound } = this;
    // A starting model that is kept has its own scores.
    return this.stopping.patience === undefined || chosenRound === 0
      ? this.folds.map(() => chosenRound)
      : this.#roundsByOthers();
  }

  #roundsByOthers(): number[] {
    const counted = this.folds.filter((_, fold) => !Number.isNaN(this.#lossOf(fold, 1))).length;
    return this.folds.map((_, fold) => {
      if (counted < 2 || Number.isNaN(this.#lossOf(fold, 1))) return this.bestRound;
      const others = (round: number): number =>
        this.lossAt(round) * counted - this.#lossOf(fold, round);
      let best = this.#startLoss === Infinity ? 1 : 0;
      for (let round = 1; round <= this.round; round++)
        if (others(round) < others(best)) best = round;
      return best;
    });
  }

  /** Each fold's, at its round. */
  get foldScores(): Scores {
    return this.foldRounds.map((round, fold) => this.#scoresAt(fold, round));
  }

  get progress(): Progress {
    const scoreOf = (loss: number): number => (this.stopping.higherIsBetter ? -loss : loss);
    return {
      done: this.round,
      most: this.stopping.rounds,
      metric: this.metrics.at(-1) as string,
      score: scoreOf(this.bestLoss),
      curve: this.losses.map(scoreOf),
    };
  }

  /** The mean over the folds after each round. */
  curve(metric: string): number[] {
    return this.losses.map((_, k) => meanOf(this.folds.map((own) => own[k][metric])));
  }

  #scoresAt(fold: number, round: number): Scores[number] {
    return round === 0 ? (this.stopping.start as Scores)[fold] : this.folds[fold][round - 1];
  }

  #meanLoss(round: number): number {
    return meanOf(this.folds.map((_, fold) => this.#lossOf(fold, round)));
  }

  #lossOf(fold: number, round: number): number {
    return this.#foldLosses[fold][round];
  }

  #lossIn(scores: Scores[number]): number {
    const score = Object.values(scores).at(-1) as number;
    return this.stopping.higherIsBetter ? -score : score;
  }
}
