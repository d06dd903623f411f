// A worker is one thread's share of the training runs. Each run stays with its worker to the end.

import { roundsOf } from "@gbt/booster/internal";
import type { WarningHandler } from "@gbt/core";
import { matrixOf } from "@gbt/dmatrix";
import { Model, treesIn } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import { type Division, type FoldData, finalData, foldData } from "../folds/fold-data.js";
import {
  canBeCut,
  type Learner,
  type Margins,
  type Options,
  withoutUndefined,
} from "../learner.js";
import type { Scores } from "../scores.js";
import { PausedRun } from "./paused-run.js";

export interface Job {
  readonly id: number;
  /** Without one, the run trains on all rows and scores none. */
  readonly fold?: number;
  readonly settings: Options;
  /** In place of their `eta`, one for each round, as planned when the job was last advanced. */
  readonly rates?: readonly number[];
}

/** A fold's margins for some of the held-out rows. */
export interface FoldMargins {
  readonly rows: Uint32Array;
  readonly margins: Margins;
}

export interface FoldWorker {
  /** Starts the job if it is new, and trains it to this round. Returns the scores since the last call. */
  advance(job: Job, round: number): Promise<Scores>;
  /** Ends it where it is. Another thread's worker returns the model only if that is `wanted`. */
  stop(id: number, wanted: boolean): Promise<Model | undefined>;
  /** What a job that has ended predicted after this round. */
  margins(job: Job, round: number): Promise<FoldMargins>;
  close(): Promise<void>;
}

/** What all the runs of one call share. */
export interface Workload extends Division {
  /** For each run. */
  readonly threads: number;
  /** Whether models are kept for their margins. Otherwise those take a second run. */
  readonly keepsModels: boolean;
}

export interface Hooks {
  readonly signal?: AbortSignal;
  readonly onWarning: WarningHandler;
}

export class LocalWorker implements FoldWorker {
  readonly #workload: Workload;
  readonly #learner: Learner;
  readonly #hooks: Hooks;
  /** Rounds are counted from its last. */
  readonly #start?: Model;
  readonly #runs = new Map<number, PausedRun>();
  readonly #models = new Map<number, Model | undefined>();
  readonly #rates = new Map<number, Job["rates"]>();
  readonly #folds: FoldData[] = [];

  constructor(workload: Workload, learner: Learner, hooks: Hooks) {
    this.#workload = workload;
    this.#learner = learner;
    this.#hooks = hooks;
    // It comes to another thread as plain data.
    this.#start = workload.start && new Model(workload.start);
  }

  advance(job: Job, round: number): Promise<Scores> {
    const run = this.#runs.get(job.id) ?? new PausedRun((onRound) => this.#train(job, { onRound }));
    this.#runs.set(job.id, run);
    this.#rates.set(job.id, job.rates);
    return run.advance(round);
  }

  async stop(id: number): Promise<Model | undefined> {
    const run = this.#runs.get(id);
    this.#runs.delete(id);
    const model = await run?.stop();
    if (this.#workload.keepsModels) this.#models.set(id, model);
    return model;
  }

  async margins(job: Job, round: number): Promise<FoldMargins> {
    const kept = this.#models.get(job.id);
    const last = roundsOf(this.#start) + round;
    const usable = kept && (kept.rounds === last || canBeCut(job.settings)) ? kept : undefined;
    const model =
      (round === 0 ? this.#start : usable) ?? (await this.#train(job, { rounds: round }));
    const { scored, rows } = this.#fold(job.fold as number);
    const predictor = new Predictor(model, { ...this.#hooks, threads: this.#workload.threads });
    return { rows, margins: await predictor.predict(scored, "margin", treesIn(model, last)) };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#runs.keys()].map((id) => this.stop(id)));
  }

  #fold(fold: number): FoldData {
    this.#folds[fold] ??= foldData(this.#workload, fold);
    return this.#folds[fold];
  }

  #train({ id, fold, settings, rates }: Job, more: Options): Promise<Model> {
    const { threads } = this.#workload;
    const own = fold === undefined ? undefined : this.#fold(fold);
    const valid = own && matrixOf(own.scored);
    const initModel = this.#start;
    const first = roundsOf(initModel) + 1;
    const eta = rates && ((round: number) => (this.#rates.get(id) ?? rates)[round - first]);
    return this.#learner(
      matrixOf(own?.training ?? finalData(this.#workload)),
      withoutUndefined({
        ...settings,
        ...(eta && { eta }),
        ...this.#hooks,
        threads,
        valid,
        initModel,
        ...more,
      }),
    );
  }
}
