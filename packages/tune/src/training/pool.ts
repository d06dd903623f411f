// Shares training runs among as many workers as there are threads.
import { turnOfEventLoop, type WarningHandler } from "@gbt/core";
import type { Model } from "@gbt/model";
import { defaultThreads } from "@gbt/runtime";
import { hasThreads, type ThreadEntry } from "@gbt/runtime/internal";
import { type Division, valueCount } from "../folds/fold-data.js";
import type { Learner, Options } from "../learner.js";
import type { Scores } from "../scores.js";
import {
  type FoldMargins,
  type FoldWorker,
  type Hooks,
  type Job,
  LocalWorker,
} from "./local-worker.js";
import { RemoteWorker } from "./remote-worker.js";

/** Up to this many values, whole runs on separate threads beat sharing the threads within each run. */
const MOST_COPIED_VALUES = 1 << 23;
/** Below this many values × trees, about half a second's work, another thread would not repay its start. Tests lower it. */
export const FOLD_THREADS = { leastWork: 8e8 };
/** What a tree costs whatever the rows, counted in values. */
const TREE_OVERHEAD = 30_000;
/** What binning costs, counted in trees. */
const BINNING_TREES = 20;

export interface PoolOptions extends Hooks {
  readonly learner: Learner;
  /** With this, folds may run on several threads. */
  readonly workerEntry?: ThreadEntry;
  readonly settings: Options;
  readonly threads: number;
}

export interface ExpectedWork {
  /** About so many runs will be under way at once, each for about so many rounds. */
  readonly runs: number;
  readonly rounds: number;
  /** Whether their margins are likely to be asked for. */
  readonly keepsModels?: boolean;
}

export class WorkerPool {
  readonly #signal?: AbortSignal;
  /** The first is the calling thread's. */
  readonly #workers: FoldWorker[];
  readonly #loads: number[];
  /** By job, its worker. */
  readonly #places: number[] = [];

  constructor(
    { data, heldOut, folds, start }: Division,
    options: PoolOptions,
    expected: ExpectedWork,
  ) {
    const { learner, workerEntry, signal } = options;
    const onWarning = onceForAllFolds(options.onWarning);
    const threads = options.threads >= 1 ? options.threads : defaultThreads();
    const count = repaysThreads(data, options, expected) ? Math.min(threads, expected.runs) : 1;
    const workload = {
      data,
      heldOut,
      folds,
      start,
      keepsModels: !!expected.keepsModels,
      threads: count === 1 ? options.threads : Math.floor(threads / count),
    };
    const local = new LocalWorker(workload, learner, { signal, onWarning });
    const remote = (): FoldWorker =>
      new RemoteWorker(workerEntry as ThreadEntry, workload, onWarning, local);
    this.#signal = signal;
    this.#workers = [local, ...Array.from({ length: count - 1 }, remote)];
    this.#loads = Array(count).fill(0);
  }

  /** A run whose model is `wanted` stays on this thread. */
  enter(job: Omit<Job, "id">, wanted: boolean): Job {
    const place = wanted ? 0 : this.#loads.lastIndexOf(Math.min(...this.#loads));
    this.#loads[place]++;
    return { ...job, id: this.#places.push(place) - 1 };
  }

  /** Each job's new scores. */
  advance(steps: readonly Step[]): Promise<Scores[]> {
    return this.#onWorkers(steps, (worker, job, round) => worker.advance(job, round));
  }

  margins(steps: readonly Step[]): Promise<FoldMargins[]> {
    return this.#onWorkers(steps, (worker, job, round) => worker.margins(job, round));
  }

  stop({ id }: Job, wanted = false): Promise<Model | undefined> {
    this.#loads[this.#places[id]]--;
    return this.#workers[this.#places[id]].stop(id, wanted);
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.close()));
  }

  /** This thread takes its jobs one at a time, and the others get theirs first. */
  async #onWorkers<Result>(
    steps: readonly Step[],
    work: (worker: FoldWorker, job: Job, round: number) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Promise<Result>[] = [];
    for (const [index, [job, round]] of steps.entries()) {
      const place = this.#places[job.id];
      if (place > 0) results[index] = work(this.#workers[place], job, round);
    }
    const others = Promise.allSettled(results);
    try {
      // The requests leave once this thread has paused.
      if (results.length > 0) await turnOfEventLoop();
      for (const [index, [job, round]] of steps.entries()) {
        if (this.#places[job.id] > 0) continue;
        results[index] = work(this.#workers[0], job, round);
        await results[index];
      }
    } finally {
      await others;
    }
    this.#signal?.throwIfAborted();
    return Promise.all(results);
  }
}

/** Folds' warnings differ only in their figures. */
export function onceForAllFolds(warn: WarningHandler): WarningHandler {
  const said = new Set<string>();
  return (message, warning) => {
    const gist = message.replace(/[\d.]+/g, "");
    if (!said.has(gist)) warn(message, warning);
    said.add(gist);
  };
}

/** For a side run, whose rows and settings are not the user's: only a warning about the host is news. */
export function resourcesOnly(warn: WarningHandler): WarningHandler {
  return (message, warning) => {
    if (warning.code === "RESOURCES") warn(message, warning);
  };
}

export type Step = readonly [job: Job, round: number];

function repaysThreads(
  data: Division["data"],
  { workerEntry, settings }: PoolOptions,
  { runs, rounds }: ExpectedWork,
): boolean {
  const values = valueCount(data);
  const classes = data.schema.classes?.length ?? 0;
  const outputs = classes > 2 ? classes : (data.targets ?? 1);
  const trees = rounds * outputs * Number(settings.numParallelTree ?? 1);
  const work = (values + TREE_OVERHEAD) * runs * (BINNING_TREES + trees);
  return (
    hasThreads && !!workerEntry && values <= MOST_COPIED_VALUES && work >= FOLD_THREADS.leastWork
  );
}
