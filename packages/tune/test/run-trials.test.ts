import fc from "fast-check";
import { expect, test } from "vitest";
import { runTrials } from "../src/training/run-trials.js";
import { Trial } from "../src/training/trial.js";

const ROUNDS = 60;
const PAST_BEST = 1.25;

/** Plays back each candidate's curve of losses, and records how far every run was trained. */
function recordingPool() {
  const jobs = [];
  const advance = ([{ id, settings, fold }, round]) => {
    const losses = settings.curve.slice(jobs[id].trained, round);
    jobs[id].trained = round;
    return losses.map((loss) => (fold === undefined ? {} : { loss }));
  };
  return {
    jobs,
    enter: (job) => ({ ...job, id: jobs.push({ ...job, trained: 0 }) - 1 }),
    advance: async (steps) => steps.map(advance),
    stop: async ({ id }) => ({ rounds: jobs[id].trained }),
  };
}

async function run(curves, patience, options) {
  const pool = recordingPool();
  const stopping = { rounds: ROUNDS, patience, higherIsBetter: false };
  const trials = curves.map((curve) => new Trial({ curve }, stopping, 2));
  await runTrials(pool, trials, { keep: "whole", ...options });
  const trained = ({ settings }, isWhole) =>
    pool.jobs
      .filter((job) => job.settings.curve === settings.curve)
      .filter(({ fold }) => (fold === undefined) === isWhole)
      .map((job) => job.trained);
  return { trials, trained };
}

const curve = fc.array(fc.nat(99), { minLength: ROUNDS, maxLength: ROUNDS });

test("no fold is trained past its patience, and the winner has all the rounds that will be kept", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(curve, { minLength: 1, maxLength: 3 }),
      fc.integer({ min: 1, max: 30 }),
      async (curves, patience) => {
        const { trials, trained } = await run(curves, patience, { pastBest: PAST_BEST });
        const plain = await run(curves, patience, {});
        const outcome = ({ round, bestRound, ending }) => [round, bestRound, ending];
        expect(trials.map(outcome)).toEqual(plain.trials.map(outcome));
        for (const trial of trials)
          expect(trained(trial, false)).toEqual([trial.round, trial.round]);

        const best = trials.reduce((a, b) => (b.bestLoss < a.bestLoss ? b : a));
        expect(best.model.rounds).toBe(Math.min(best.round, Math.ceil(PAST_BEST * best.bestRound)));
      },
    ),
  ));

test("a candidate that never leads is not trained on all rows, unless time may run out", async () => {
  const curves = [1, 2].map((level) =>
    Array.from({ length: ROUNDS }, (_, round) => level + Math.abs(round - 19) / 100),
  );
  const free = await run(curves, 30, { pastBest: PAST_BEST });
  expect(free.trials.map((trial) => free.trained(trial, true))).toEqual([[25], [0]]);
  expect(free.trials[1].model).toBeUndefined();

  const timed = await run(curves, 30, { pastBest: PAST_BEST, deadline: Number.MAX_VALUE });
  expect(timed.trials.map((trial) => timed.trained(trial, true))).toEqual([[50], [50]]);
});
