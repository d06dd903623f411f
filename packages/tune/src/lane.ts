// A lane is a thread that holds several training runs, each paused between rounds. That lets the folds
// of a cross-validation go forward together, and stop together.
import type { RoundReport } from "@gbt/booster";
import type { WarningHandler } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { type MatrixData, matrixOf } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { type Folds, foldData } from "./folds.js";

export type Options = Readonly<Record<string, unknown>>;

/** Trains a model: `train` of @gbt/kit, or `boost` with an objective, a split finder and metrics added. */
export type Learner = (data: DMatrix, options: never) => Promise<Model>;

export interface Job {
  readonly id: number;
  /** Without one, the run trains on all rows and scores none. */
  readonly fold?: number;
  readonly settings: Options;
}

/** Each round's scores, by metric. */
export type Scores = Readonly<Record<string, number>>[];

export interface Lane {
  /** Starts the job if it is new, and trains it to this round. Returns the scores since the last call. */
  advance(job: Job, round: number): Promise<Scores>;
  /** Ends it where it is. Only the calling thread's lane returns the model. */
  stop(id: number): Promise<Model | undefined>;
  close(): Promise<void>;
}

/** What all the runs of one call share. */
export interface Workload {
  readonly data: MatrixData;
  readonly folds: Folds;
  /** For each run. */
  readonly threads: number;
}

export class LocalLane implements Lane {
  readonly #workload: Workload;
  readonly #learner: Learner;
  readonly #hooks: Options;
  readonly #runs = new Map<number, PausedRun>();

  constructor(
    workload: Workload,
    learner: Learner,
    hooks: { signal?: AbortSignal; onWarning: WarningHandler },
  ) {
    this.#workload = workload;
    this.#learner = learner;
    this.#hooks = hooks;
  }

  advance({ id, fold, settings }: Job, round: number): Promise<Scores> {
    const { data, folds, threads } = this.#workload;
    const run =
      this.#runs.get(id) ??
      new PausedRun((onRound) => {
        const [training, valid] = (fold === undefined ? [data] : foldData(data, folds, fold)).map(
          matrixOf,
        );
        const defined = Object.entries(settings).filter(([, value]) => value !== undefined);
        return this.#learner(training, {
          ...Object.fromEntries(defined),
          ...this.#hooks,
          threads,
          valid,
          onRound,
        } as never);
      });
    this.#runs.set(id, run);
    return run.advance(round);
  }

  async stop(id: number): Promise<Model | undefined> {
    const run = this.#runs.get(id);
    this.#runs.delete(id);
    return run?.stop();
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#runs.keys()].map((id) => this.stop(id)));
  }
}

class PausedRun {
  readonly #start: () => Promise<Model>;
  #model?: Promise<Model>;
  #scores: Scores = [];
  /** The round after which to pause; −1 to stop. */
  #until = 0;
  #paused?: () => void;
  #resume?: () => void;

  constructor(train: (onRound: (report: RoundReport) => Promise<unknown>) => Promise<Model>) {
    this.#start = async () =>
      train(async ({ round, scores }) => {
        this.#scores.push(scores.valid);
        if (round === this.#until) {
          await new Promise<void>((resume) => {
            this.#resume = resume;
            this.#paused?.();
          });
        }
        return this.#until < 0 ? "stop" : undefined;
      });
  }

  async advance(round: number): Promise<Scores> {
    this.#until = round;
    await new Promise<unknown>((resolve, reject) => {
      this.#paused = () => resolve(undefined);
      this.#model ??= this.#start();
      this.#model.then(resolve, reject);
      this.#resume?.();
    });
    return this.#scores.splice(0);
  }

  async stop(): Promise<Model | undefined> {
    this.#until = -1;
    this.#resume?.();
    return this.#model;
  }
}
