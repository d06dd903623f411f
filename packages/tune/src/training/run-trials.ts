import type { Model } from "@gbt/model";
import type { Job } from "./local-worker.js";
import type { WorkerPool } from "./pool.js";
import type { Trial } from "./trial.js";

/** A step should take about this many milliseconds. Its length never changes a result. */
const STEP_MILLISECONDS = 150;

export interface RunOptions {
  /** A time by `performance.now()`. Every trial gets at least one round. */
  readonly deadline?: number;
  /** Gives each trial its `model`: from a run on all rows that keeps pace with the folds, or its one fold's. */
  readonly keep?: "whole" | "fold";
  /** Gives each trial its `foldModels`. */
  readonly keepsFolds?: boolean;
  /** Called after each step. "stop" ends the trials as the deadline would. */
  onStep?(): unknown;
}

/** Takes trials forward together until each has ended. */
export async function runTrials(
  pool: WorkerPool,
  trials: readonly Trial[],
  options: RunOptions = {},
): Promise<void> {
  const { deadline = Infinity, keep, keepsFolds, onStep } = options;
  const enter = ({ settings, stopping: { rounds }, folds, rates }: Trial): Job[] => [
    ...(keep === "whole"
      ? [pool.enter({ settings: { ...settings, rounds, metrics: undefined }, rates }, true)]
      : []),
    ...folds.map((_, fold) =>
      pool.enter({ settings: { ...settings, rounds }, rates, fold }, keep === "fold"),
    ),
  ];
  const jobs = new Map(trials.map((trial) => [trial, enter(trial)]));
  for (let round = 0, step = 1; jobs.size > 0; ) {
    const started = performance.now();
    round += step;
    const steps = [...jobs].flatMap(([trial, own]) =>
      own.map((job) => [job, Math.min(round, trial.stopping.rounds)] as const),
    );
    const scores = await pool.advance(steps);
    for (const [trial, own] of jobs)
      trial.take(scores.splice(0, own.length).slice(-trial.folds.length));

    const now = performance.now();
    const perRound = (now - started) / step;
    const stopped = (await onStep?.()) === "stop" || now + (round > 1 ? perRound : 0) >= deadline;
    for (const [trial, own] of jobs) {
      if (stopped) trial.ending ??= "time";
      if (!trial.ending) continue;
      const models = await Promise.all(own.map((job) => pool.stop(job, keepsFolds)));
      if (keep) trial.model = models[0];
      if (keepsFolds) trial.foldModels = models.slice(-trial.folds.length) as Model[];
      trial.jobs = own.slice(-trial.folds.length);
      jobs.delete(trial);
    }
    // Short enough that little is trained beyond the point of stopping.
    const patience = Math.min(...trials.map(({ stopping }) => stopping.patience ?? Infinity));
    const affordable = Math.min(STEP_MILLISECONDS, deadline - now) / perRound;
    step = Math.max(1, Math.floor(Math.min(4 * step, affordable, patience / 3)));
  }
}
