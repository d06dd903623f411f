import type { Declarations } from "@gbt/core";
import type { HeldOutRun } from "../held-out/run.js";
import type { Setup } from "../held-out/setup.js";
import { type RunOptions, runTrials } from "../training/run-trials.js";
import { Trial } from "../training/trial.js";
import { type Defaults, stoppingFor } from "./defaults.js";
import { firstRate, Pace, plannedRate } from "./pace.js";

export const timeParameters = {
  timeLimit: {
    type: "number",
    above: 0,
    help: "Seconds after which to finish with the best found so far.",
  },
} as const satisfies Declarations;

/** The pace is trusted after so many rounds, and this share of the time or so many milliseconds. */
const TRUSTED = { rounds: 3, share: 0.05, milliseconds: 300 };
/** Time is ample for runs that could each train this many times their usual rounds. */
const AMPLE = 2;

export interface TimedRun
  extends Required<Pick<RunOptions, "deadline">>,
    Pick<RunOptions, "keep" | "keepsFolds" | "pastBest"> {
  readonly run: HeldOutRun;
  readonly setup: Setup;
  readonly defaults: Defaults;
  /**
   * Only for a run that may be short of time: how many times its work the run without a limit is.
   * If time turns out ample for that one, this one gives way.
   */
  readonly fuller?: number;
}

/** What is given stays as it is. */
export function plansRates({ settings, rounds }: Setup): boolean {
  return settings.eta === undefined && !rounds;
}

/** Trains the candidates until they end or time does. Gives nothing if it gave way. */
export async function runInTime(timed: TimedRun): Promise<Trial[] | undefined> {
  const { run, setup, defaults, deadline, keep, keepsFolds, pastBest, fuller } = timed;
  const { rounds = defaults.rounds, higherIsBetter, onProgress } = setup;
  const usual = setup.rounds ?? defaults.usualRounds;
  const ample = Math.min(rounds, AMPLE * usual);
  const plans = fuller !== undefined && plansRates(setup);
  const trials = defaults.candidates.map((settings) => {
    // Given rounds are trained in full, unless early stopping is given too.
    const own = setup.patience || !setup.rounds ? stoppingFor(settings, defaults, setup) : {};
    const rates = plans ? Array<number>(rounds).fill(firstRate(settings.eta as number)) : undefined;
    return new Trial(
      settings,
      { ...own, rounds, higherIsBetter, start: run.toBeat },
      run.examined.folds.count,
      rates,
    );
  });
  const pace = new Pace(deadline);
  let trustedAt: number | undefined;
  /** While the run may well give way, it shows no progress and plans nothing. */
  let undecided = fuller !== undefined;
  let givesWay = false;

  const onStep = async (): Promise<unknown> => {
    const round = Math.max(...trials.map((trial) => trial.round));
    const now = performance.now();
    pace.note(round, now);
    const ended = trials.every(({ ending }) => ending);
    if (fuller !== undefined && (undecided || (ended && fuller > 1))) {
      // The first rounds are the slowest, so they may be believed at once if they show time to spare.
      // A run that is over after one has shown no pace.
      givesWay =
        round > 1 ? pace.roundsLeft >= fuller * (ended ? round : ample) : ended && now < deadline;
      if (givesWay) return "stop";
    }
    trustedAt ??= now + Math.min(TRUSTED.milliseconds, TRUSTED.share * (deadline - now));
    undecided &&= !ended && now < deadline && (round < TRUSTED.rounds || now < trustedAt);
    if (undecided) return;
    const affordable = Math.max(round + 1, Math.min(ample, round + (pace.roundsLeft || 0)));
    for (const { rates, settings } of trials)
      rates?.fill(
        plannedRate(settings.eta as number, usual, rates.slice(0, round), affordable),
        round,
      );
    const leader = trials.reduce((best, trial) => (trial.bestLoss < best.bestLoss ? trial : best));
    return onProgress?.({ ...leader.progress, done: round });
  };
  await runTrials(run.pool, trials, { deadline, keep, keepsFolds, pastBest, onStep });
  return givesWay ? undefined : trials;
}
