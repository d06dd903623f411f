import type { Model } from "@gbt/model";
import type { Job } from "./local-worker.js";
import type { Step, WorkerPool } from "./pool.js";
import type { Trial } from "./trial.js";

/** A step should take about this many milliseconds. Its length never changes a result. */
const STEP_MILLISECONDS = 150;

export interface RunOptions {
  /** A time by `performance.now()`. Every trial gets at least one round. */
  readonly deadline?: number;
  /** Gives each trial its `model`: from a run on all rows that keeps pace with the folds, or its one fold's. */
  readonly keep?: "whole" | "fold";
  /**
   * Says that only the best trial's run on all rows is wanted, and only up to this multiple of its best round.
   * Where there is early stopping and no deadline, that run then follows the folds, and no more of it is trained.
   */
  readonly pastBest?: number;
  /** Gives each trial its `foldModels`. */
  readonly keepsFolds?: boolean;
  /** Called after each step. "stop" ends the trials as the deadline would. */
  onStep?(): unknown;
}

/** A trial's runs. */
interface Runs {
  readonly folds: readonly Job[];
  readonly whole?: Job;
  /** How far `whole` has been trained. */
  wholeRounds: number;
}

/** Takes trials forward together until each has ended. */
export async function runTrials(
  pool: WorkerPool,
  trials: readonly Trial[],
  options: RunOptions = {},
): Promise<void> {
  const { deadline = Infinity, keep, keepsFolds, pastBest, onStep } = options;
  const enter = ({ settings, stopping: { rounds }, folds, rates }: Trial): Runs => ({
    whole:
      keep === "whole"
        ? pool.enter({ settings: { ...settings, rounds, metrics: undefined }, rates }, true)
        : undefined,
    wholeRounds: 0,
    folds: folds.map((_, fold) =>
      pool.enter({ settings: { ...settings, rounds }, rates, fold }, keep === "fold"),
    ),
  });
  const follows = ({ stopping }: Trial): boolean =>
    pastBest !== undefined && deadline === Infinity && stopping.patience !== undefined;
  /** Takes the run on all rows as far as is wanted, once the folds are at this round. */
  const wholeStep = (trial: Trial, runs: Runs, round: number): Step[] => {
    const wanted = follows(trial) ? roundsWanted(trial, trials, pastBest as number) : round;
    if (!runs.whole || wanted <= runs.wholeRounds) return [];
    runs.wholeRounds = wanted;
    return [[runs.whole, wanted]];
  };

  const open = new Map(trials.map((trial) => [trial, enter(trial)]));
  for (let round = 0, step = 1; open.size > 0; ) {
    const started = performance.now();
    round += step;
    const steps = Array.from(open, ([trial, runs]) => {
      const next = Math.min(round, trial.stopping.rounds);
      return [...wholeStep(trial, runs, next), ...runs.folds.map((job): Step => [job, next])];
    });
    const scores = await pool.advance(steps.flat());
    for (const [index, trial] of [...open.keys()].entries())
      trial.take(scores.splice(0, steps[index].length).slice(-trial.folds.length));

    const now = performance.now();
    const perRound = (now - started) / step;
    const stopped = (await onStep?.()) === "stop" || now + (round > 1 ? perRound : 0) >= deadline;
    for (const [trial, runs] of open) {
      if (stopped) trial.ending ??= "time";
      if (!trial.ending) continue;
      await pool.advance(wholeStep(trial, runs, trial.round));
      const jobs = [...(runs.whole ? [runs.whole] : []), ...runs.folds];
      const models = await Promise.all(jobs.map((job) => pool.stop(job, keepsFolds)));
      const isWanted = !runs.whole || !follows(trial) || isAhead(trial, trials);
      if (keep && isWanted) trial.model = models[0];
      if (keepsFolds) trial.foldModels = models.slice(-trial.folds.length) as Model[];
      trial.jobs = runs.folds;
      open.delete(trial);
    }
    const affordable = Math.min(STEP_MILLISECONDS, deadline - now) / perRound;
    const unwasted = Math.min(...Array.from(open.keys(), longestStep));
    step = Math.max(1, Math.floor(Math.min(4 * step, affordable, unwasted)));
  }
}

/** Nothing is trained beyond the end of its patience, and little beyond where it is seen to be hopeless. */
function longestStep({ patienceLeft, stopping: { patience = Infinity } }: Trial): number {
  return Math.min(patienceLeft, patience / 3);
}

function isAhead({ bestLoss }: Trial, trials: readonly Trial[]): boolean {
  return !trials.some((other) => other.bestLoss < bestLoss);
}

function roundsWanted(trial: Trial, trials: readonly Trial[], pastBest: number): number {
  return isAhead(trial, trials) ? Math.min(trial.round, Math.ceil(pastBest * trial.bestRound)) : 0;
}
