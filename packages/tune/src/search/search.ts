// A seeded search. Trials run in batches of a fixed size, and learn only from earlier batches, so the
// result does not depend on the number of threads.

import { type Declarations, GbtError, type Given, resolveParameters, showOption } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { checkClock } from "@gbt/runtime/internal";
import { examine } from "../held-out/examine.js";
import { HeldOutRun, type HeldOutSummary } from "../held-out/run.js";
import {
  type ChoiceOptions,
  choiceOptions,
  type LearnerOptions,
  setupOf,
} from "../held-out/setup.js";
import type { Options } from "../learner.js";
import { defaultsFor, stoppingFor } from "../settings/defaults.js";
import { timeParameters } from "../settings/time-limit.js";
import { runTrials } from "../training/run-trials.js";
import { Trial } from "../training/trial.js";
import { checkSpace, drawPoint, type Point, type Space, settingsAt, usualSpace } from "./space.js";

export const searchParameters = {
  trials: {
    type: "integer",
    min: 1,
    help: "The most choices of settings to try. Default 32, or no limit with a time limit.",
  },
  ...timeParameters,
} as const satisfies Declarations;

const USUAL_TRIALS = 32;
/** Trials to a batch; one at a time beyond this many rows, to spare memory. */
const BATCH = { trials: 4, mostRows: 50_000 };
/** This many trials are drawn from anywhere. After them, all but every fourth are drawn near one of the best. */
const EXPLORED = 12;
const NEAR = { best: 3, reach: 0.3 };
/** Trials are compared when their learning rates add up to this, then to twice that, and so on. */
const FIRST_COMPARISON = 3;
const REDRAWS = 20;

/** Which settings a search varies, and for how long. */
export interface SearchOptions extends Given<typeof searchParameters> {
  /** What to vary. Default: maxDepth or maxLeaves, minChildWeight, lambda, subsample and colsampleBynode, less any that are given. */
  readonly space?: Space;
}

export interface TrialReport {
  /** What differs between trials, and the best round. */
  readonly settings: Options;
  /** Its best mean score by the last metric. */
  readonly score: number;
  /** Whether it was given up before its end, as poor or for lack of time. */
  readonly dropped: boolean;
}

/** The scores are the best settings'. Those were chosen for them, so new data will score a little worse. */
export interface SearchResult extends HeldOutSummary {
  /** The best settings, rounds included. */
  readonly settings: Options;
  /** In the order tried. */
  readonly trials: readonly TrialReport[];
}

/** Looks for the settings that cross-validate best. Without a `space`, the first to be tried are `fit`'s. */
export async function search(
  matrix: DMatrix,
  options: LearnerOptions & ChoiceOptions & SearchOptions,
): Promise<SearchResult> {
  const started = performance.now();
  const setup = setupOf(options, { ...searchParameters, ...choiceOptions, space: {} });
  const { settings: given, named, higherIsBetter, foldOptions, onProgress } = setup;
  const { timeLimit = Infinity, trials: most = timeLimit < Infinity ? Infinity : USUAL_TRIALS } =
    resolveParameters(searchParameters, named);
  if (timeLimit < Infinity) checkClock("timeLimit");
  const spaceFor = (leafWise: boolean): Space =>
    (named.space as Space) ?? usualSpace(given, leafWise);
  checkSpace(spaceFor(false));
  const twice = Object.keys(spaceFor(false)).find(
    (name) =>
      given[name] !== undefined ||
      /^(rounds|earlyStoppingRounds|threads|objective|metrics)$/.test(name),
  );
  if (twice)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(twice)} cannot be in ${showOption("space")}: it is given, or is not for the search to vary. Take it out.`,
    );

  const examined = await examine(matrix, setup);
  const { data, folds } = examined;
  const defaults = defaultsFor(data, setup);
  const space = spaceFor(defaults.leafWise);
  const variant = defaults.candidates.length > 1 ? setup.variants.flatMap(Object.keys) : [];
  const varied = [...new Set([...Object.keys(space), ...variant])];
  const { rounds = defaults.rounds } = setup;
  const batchSize = data.rows <= BATCH.mostRows ? BATCH.trials : 1;
  const deadline = started + 1000 * timeLimit;
  const done: Trial[] = [];
  const points = new Map<Trial, Point>();
  const tried = new Set<string>();
  const ranked = (): Trial[] => [...done].sort((a, b) => a.bestLoss - b.bestLoss);

  /** Undefined once a space of lists is used up. */
  const propose = (index: number): Trial | undefined => {
    const fixed = named.space ? undefined : defaults.candidates[index];
    const base = ranked().find((trial) => !points.has(trial))?.settings ?? defaults.candidates[0];
    const leaders = ranked()
      .filter((trial) => points.has(trial))
      .slice(0, NEAR.best);
    for (let draw = 0; draw < REDRAWS * Object.keys(space).length; draw++) {
      const near =
        index >= EXPLORED && index % 4 > 0 && draw < REDRAWS / 2
          ? points.get(leaders[index % leaders.length])
          : undefined;
      const point = drawPoint(space, foldOptions.seed, index * 1000 + draw, near, NEAR.reach);
      const settings = fixed ?? { ...base, ...settingsAt(space, point) };
      const key = JSON.stringify(varied.map((name) => settings[name]));
      if (tried.size === tried.add(key).size) continue;
      const isHopeless = (own: Trial): boolean => trailsMedian(own, done);
      const trial = new Trial(
        settings,
        { ...stoppingFor(settings, defaults, setup), rounds, higherIsBetter, isHopeless },
        folds.count,
      );
      if (!fixed) points.set(trial, point);
      return trial;
    }
    return undefined;
  };

  return HeldOutRun.with(
    examined,
    setup,
    { runs: batchSize * folds.count, rounds },
    async (run) => {
      let stopped = false;
      while (done.length < most && !stopped) {
        // Against the clock, the first trial runs alone, so that there is soon one whole result.
        const size =
          done.length === 0 && timeLimit < Infinity ? 1 : Math.min(batchSize, most - done.length);
        const batch = Array.from({ length: size }, (_, k) => propose(done.length + k)).filter(
          (trial) => trial !== undefined,
        );
        if (batch.length === 0) break;
        const onStep = async (): Promise<unknown> => {
          const leader = [...done, ...batch].reduce((best, trial) =>
            trial.bestLoss < best.bestLoss ? trial : best,
          );
          stopped ||=
            (await onProgress?.({ ...leader.progress, done: done.length, most })) === "stop";
          return stopped ? "stop" : undefined;
        };
        await runTrials(run.pool, batch, { deadline, onStep });
        done.push(...batch);
        stopped ||= performance.now() >= deadline || batch.some(({ ending }) => ending === "time");
      }
      const [best] = ranked();
      return {
        settings: { ...best.settings, rounds: best.bestRound },
        ...(await run.summary(run.scored(best))),
        trials: done.map((trial) => ({
          settings: {
            ...Object.fromEntries(varied.map((name) => [name, trial.settings[name]])),
            rounds: trial.bestRound,
          },
          score: trial.progress.score,
          dropped: trial.ending === "hopeless" || trial.ending === "time",
        })),
      };
    },
  );
}

/** The rounds after which a trial's learning rates add up to this. */
function roundsTo(distance: number, { settings: { eta } }: Trial): number {
  return Math.ceil(distance / (typeof eta === "number" ? eta : 0.1));
}

/** At each comparison, a trial must have done as well as the median of the earlier ones that got that far, or ended. */
function trailsMedian(trial: Trial, earlier: readonly Trial[]): boolean {
  let distance = FIRST_COMPARISON;
  while (roundsTo(distance, trial) < trial.round) distance *= 2;
  if (roundsTo(distance, trial) !== trial.round || earlier.length < BATCH.trials) return false;
  const losses = earlier
    .filter((other) => other.ending !== "hopeless" || other.round >= roundsTo(distance, other))
    .map((other) =>
      other.losses
        .slice(0, roundsTo(distance, other))
        .reduce((least, loss) => Math.min(least, loss)),
    )
    .sort((a, b) => a - b);
  return trial.bestLoss > losses[losses.length >> 1];
}
