import { GbtError } from "@gbt/core";
import {
  type Declarations,
  type Given,
  resolveParameters,
  showOption,
  turnOfEventLoop,
} from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { dataOf, type MatrixData, matrixOf } from "@gbt/dmatrix/internal";
import type { Model as AnyModel } from "@gbt/model";
import { Model } from "@gbt/model/internal";
import { type LearnerOptions, progressOf, type Setup, setupOf } from "./cross-validate.js";
import { type Folds, foldsOf, type Split } from "./folds.js";
import type { Options } from "./lane.js";
import { canBeCut, patienceFor, recipeFor, toleranceFor } from "./recipe.js";
import { Track } from "./track.js";
import { type HeldOutScore, race, Trial } from "./trial.js";

export const timeParameters = {
  timeLimit: {
    type: "number",
    above: 0,
    help: "Seconds after which to finish with the best found so far.",
  },
} as const satisfies Declarations;

/** Up to this many rows, every fold is scored. With more, one part of at most HELD_OUT_ROWS is. */
const MOST_CROSS_VALIDATED = 10_000;
const HELD_OUT_ROWS = 25_000;
/** Beyond this many rows, the held-out ones would add too little to repay a second run. */
const MOST_REFITTED = 200_000;
/** The model of all rows has more to learn from than those of the folds. */
const EXTRA_ROUNDS = 1.1;
/** Under a time limit: when to judge the pace, and the sum of learning rates that should be reached. */
const PACE = { share: 0.15, distance: 12, largestEta: 0.3 };

export interface FitSummary {
  /** The settings with which the learner gives this model, rounds included. */
  readonly settings: Options;
  readonly split: Split;
  /** 1 for a single hold-out. */
  readonly folds: number;
  /** The rows that the model was trained on, and those that were scored. */
  readonly trainedRows: number;
  readonly scoredRows: number;
  /** By metric. The last chose the rounds. */
  readonly scores: Readonly<Record<string, HeldOutScore>>;
  /** What ended training: no further gain, the limit on rounds, or time (also when asked to stop). */
  readonly ending: "converged" | "rounds" | "time";
}

/** Chooses the settings that are not given, and trains with them. */
export async function fitModel(
  matrix: DMatrix,
  options: LearnerOptions & Given<typeof timeParameters>,
): Promise<{ model: AnyModel; summary: FitSummary }> {
  const started = performance.now();
  const setup = setupOf(options, timeParameters);
  const { timeLimit = Infinity } = resolveParameters(timeParameters, setup.named);
  const data = dataOf(matrix);
  const rows = countWhere(data, () => true);
  const folds = foldsFor(data, rows, setup);
  await turnOfEventLoop();
  const { candidates, rounds } = recipeFor(data, setup.settings, setup.ranks);
  const cuttable = canBeCut(setup.settings);
  if (!cuttable && timeLimit < Infinity)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("timeLimit")} cannot be kept with DART, which must be trained again once its rounds are chosen. Leave one out.`,
    );
  // Time-ordered folds hold out the newest rows, which matter most.
  const refits = rows <= MOST_REFITTED || folds.count > 1 || folds.split === "time" || !cuttable;
  const runs = candidates.length * (folds.count + +refits);
  const track = new Track(data, folds, setup, runs, setup.rounds ?? rounds / 4);
  try {
    const baseline = await track.baseline(candidates[0]);
    const plan = {
      track,
      setup,
      rounds,
      keep: !cuttable ? undefined : refits ? ("whole" as const) : ("fold" as const),
    };
    const trials = await raceInTime(plan, candidates, started + 1000 * timeLimit);
    const best = trials.reduce((winner, trial) =>
      trial.losses[trial.chosenRound - 1] < winner.losses[winner.chosenRound - 1] ? trial : winner,
    );

    const chosen = Math.min(
      best.round,
      refits ? Math.round(best.chosenRound * EXTRA_ROUNDS) : best.chosenRound,
    );
    const settings = { ...best.settings, rounds: chosen };
    const { signal, onWarning, threads } = setup;
    const whole =
      best.model ??
      (await setup.learner(matrixOf(track.data), {
        ...settings,
        metrics: undefined,
        signal,
        onWarning,
        threads,
      } as never));
    const { eta } = whole.parameters;
    const model = new Model({
      ...whole,
      trees: whole.trees.filter(({ round }) => round <= chosen),
      parameters: {
        ...whole.parameters,
        rounds: chosen,
        eta: Array.isArray(eta) ? eta.slice(0, chosen) : eta,
      },
      history: best.metrics.map((metric) => ({
        data: "held-out",
        metric,
        scores: best.curve(metric).slice(0, chosen),
      })),
    });
    const scoredRows = countWhere(
      data,
      (row) => folds.parts[row] >= 0 && folds.parts[row] < folds.count,
    );
    const ending = best.ending === "rounds" || best.ending === "time" ? best.ending : "converged";
    const summary = {
      settings,
      split: folds.split,
      folds: folds.count,
      trainedRows: refits ? rows : rows - scoredRows,
      scoredRows,
    };
    return { model, summary: { ...summary, scores: best.scores(baseline), ending } };
  } finally {
    await track.close();
  }
}

function countWhere({ rows, weights }: MatrixData, test: (row: number) => boolean): number {
  let count = 0;
  for (let row = 0; row < rows; row++) if (weights?.[row] !== 0 && test(row)) count++;
  return count;
}

function foldsFor(data: MatrixData, rows: number, { request, named }: Setup): Folds {
  if (named.folds !== undefined) return foldsOf(data, request);
  const units = data.groups ? new Set(data.groups).size : rows;
  const inTime = request.split === "time" || request.time !== undefined;
  const wanted =
    rows <= MOST_CROSS_VALIDATED
      ? request.folds
      : Math.min(100, Math.max(request.folds, Math.ceil(rows / HELD_OUT_ROWS)));
  const folds = foldsOf(data, {
    ...request,
    folds: Math.max(2, Math.min(wanted, units - +inTime)),
  });
  if (rows <= MOST_CROSS_VALIDATED) return folds;
  // Only one part is scored: the first, or in time the last.
  const parts = inTime
    ? folds.parts.map((part) => (part === folds.count - 1 ? 0 : -1))
    : folds.parts;
  return { ...folds, parts, count: 1 };
}

interface RacePlan {
  readonly track: Track;
  readonly setup: Setup;
  readonly rounds: number;
  readonly keep?: "whole" | "fold";
}

/** If the pace shows that time would run out long before the end, starts again with one candidate and longer steps. */
async function raceInTime(
  plan: RacePlan,
  candidates: readonly Options[],
  deadline: number,
  mayHurry = true,
): Promise<Trial[]> {
  const { track, setup, keep } = plan;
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
        tolerance: setup.patience ? undefined : toleranceFor(track.data),
        higherIsBetter,
      },
      track.folds.count,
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
    if ((await onProgress?.({ ...progressOf(leader), done: round })) === "stop") return "stop";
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
  await race(track, trials, { deadline, keep, onStep });
  return hurried ? raceInTime(plan, [hurried], deadline, false) : trials;
}
