import type { Declarations } from "@gbt/core/internal";
import type { HeldOutRun } from "./held-out-run.js";
import type { Options } from "./learner.js";
import { patienceFor, toleranceFor } from "./recipe.js";
import { runTrials } from "./run-trials.js";
import type { Setup } from "./setup.js";
import { Trial } from "./trial.js";

export const timeParameters = {
  timeLimit: {
    type: "number",
    above: 0,
    help: "Seconds after which to finish with the best found so far.",
  },
} as const satisfies Declarations;

/** Under a time limit: when to judge the pace, and the sum of learning rates that should be reached. */
const PACE = { share: 0.15, distance: 12, largestEta: 0.3 };

interface Plan {
  readonly run: HeldOutRun;
  readonly setup: Setup;
  readonly rounds: number;
  readonly keep?: "whole" | "fold";
}

/** If the pace shows that time would run out long before the end, starts again with one candidate and longer steps. */
export async function runInTime(
  plan: Plan,
  candidates: readonly Options[],
  deadline: number,
  mayHurry = true,
): Promise<Trial[]> {
  const { run, setup, keep } = plan;
  const { rounds = plan.rounds, higherIsBetter, onProgress } = setup;
  const trials = candidates.map((settings) => {
    // Given rounds are trained in full, unless early stopping is given too.
    const patience =
      setup.patience ?? (setup.rounds === undefined ? patienceFor(settings) : undefined);
    return new Trial(
      settings,
      {
        rounds,
        patience,
        tolerance: setup.patience ? undefined : toleranceFor(run.examined.data),
        higherIsBetter,
      },
      run.examined.folds.count,
    );
  });
  const started = performance.now();
  let judging =
    mayHurry &&
    deadline < Infinity &&
    setup.settings.eta === undefined &&
    setup.rounds === undefined;
  let firstRound: number | undefined;
  let hurried: Options | undefined;
  const onStep = async (): Promise<unknown> => {
    const leader = trials.reduce((best, trial) => (trial.bestLoss < best.bestLoss ? trial : best));
    const round = Math.max(...trials.map((trial) => trial.round));
    if ((await onProgress?.({ ...leader.progress, done: round })) === "stop") return "stop";
    const now = performance.now();
    firstRound ??= now;
    if (!judging || round < 3 || now - started < PACE.share * (deadline - started)) return;
    judging = false;
    const perRound = (now - firstRound) / (round - 1);
    const [eta, left] = [candidates[0].eta as number, deadline - now];
    const affordable = (left - (firstRound - started)) / (perRound / candidates.length);
    if ((round + left / perRound) * eta >= PACE.distance / 2 || affordable < 2 * round) return;
    hurried = {
      ...candidates[0],
      eta: Math.max(
        eta,
        Math.min(PACE.largestEta, Number((PACE.distance / affordable).toPrecision(2))),
      ),
    };
    return "stop";
  };
  await runTrials(run.pool, trials, { deadline, keep, onStep });
  return hurried ? runInTime(plan, [hurried], deadline, false) : trials;
}
