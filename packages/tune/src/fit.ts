import { GbtError } from "@gbt/core";
import { type Given, resolveParameters, showOption } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { matrixOf } from "@gbt/dmatrix/internal";
import type { Model as AnyModel } from "@gbt/model";
import { Model } from "@gbt/model/internal";
import {
  checkDecisions,
  type DecisionOptions,
  type DecisionSummary,
  decide,
  decisionOptions,
  decisionsOf,
} from "./decisions/decide.js";
import { examine, type Sizing } from "./examine.js";
import { foldParameters, MOST_FOLDS, scoredRows, trainingRows } from "./folds/folds.js";
import { HeldOutRun, type HeldOutSummary } from "./held-out-run.js";
import { defined, type Learner, type Options } from "./learner.js";
import { canBeCut, recipeFor } from "./recipe.js";
import { type ChoiceOptions, choiceOptions, type LearnerOptions, setupOf } from "./setup.js";
import { runInTime, timeParameters } from "./time-limit.js";
import type { Trial } from "./trial.js";

/** Up to this many rows, every fold is scored. With more, one part of at most HELD_OUT_ROWS is. */
const MOST_CROSS_VALIDATED = 10_000;
const HELD_OUT_ROWS = 25_000;
/** Beyond this many rows, the held-out ones would add too little to repay a second run. */
const MOST_REFITTED = 200_000;
/** The model of all rows has more to learn from than those of the folds. */
const EXTRA_ROUNDS = 1.1;

export interface FitModelOptions
  extends LearnerOptions,
    ChoiceOptions,
    DecisionOptions,
    Given<typeof timeParameters> {
  /** For `interval`: a learner of positive amounts under the link "exp", such as one with the gamma loss. */
  readonly spreadLearner?: Learner;
}

export interface FitSummary extends HeldOutSummary, DecisionSummary {
  /** The settings with which the learner gives this model's trees, rounds included. */
  readonly settings: Options;
  /** The rows that the model was trained on, and those that were scored. */
  readonly trainedRows: number;
  readonly scoredRows: number;
  /** What ended training: no further gain, the limit on rounds, or time (also when asked to stop). */
  readonly ending: "converged" | "rounds" | "time";
}

const sizing: Sizing = (rows) => ({
  count: Math.min(
    MOST_FOLDS,
    Math.max(foldParameters.folds.default, Math.ceil(rows / HELD_OUT_ROWS)),
  ),
  one: rows > MOST_CROSS_VALIDATED,
});

/** Chooses the settings that are not given, and trains with them. */
export async function fitModel(
  matrix: DMatrix,
  options: FitModelOptions,
): Promise<{ model: AnyModel; summary: FitSummary }> {
  const started = performance.now();
  const setup = setupOf(options, {
    ...timeParameters,
    ...choiceOptions,
    ...decisionOptions,
    spreadLearner: {},
  });
  const { timeLimit = Infinity } = resolveParameters(timeParameters, setup.named);
  const decisions = decisionsOf(setup.named);
  const cuttable = canBeCut(setup.settings);
  if (!cuttable && timeLimit < Infinity)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("timeLimit")} cannot be kept with DART, which must be trained again once its rounds are chosen. Leave one out.`,
    );
  const examined = await examine(matrix, setup, sizing);
  const { data, folds, used } = examined;
  const { candidates, rounds } = recipeFor(data, setup);
  // Folds in time hold out the newest rows, which matter most. A validation set takes none away.
  const refits =
    folds.split !== "valid" &&
    (used.length <= MOST_REFITTED || folds.count > 1 || folds.split === "time" || !cuttable);
  const load = {
    runs: candidates.length * (folds.count + +refits),
    rounds: setup.rounds ?? rounds / 4,
    keepsModels: true,
  };
  return HeldOutRun.with(examined, setup, load, async (run) => {
    checkDecisions(decisions, run, setup);
    const keep = !cuttable ? undefined : refits ? "whole" : "fold";
    const trials = await runInTime(
      { run, setup, rounds, keep },
      candidates,
      started + 1000 * timeLimit,
    );
    const trial = trials.reduce((winner, own) =>
      own.losses[own.chosenRound - 1] < winner.losses[winner.chosenRound - 1] ? own : winner,
    );

    const chosen = Math.min(
      trial.round,
      Math.round(trial.chosenRound * (refits ? EXTRA_ROUNDS : 1)),
    );
    const settings = { ...trial.settings, rounds: chosen };
    const { learner, signal, onWarning, threads } = setup;
    const whole =
      trial.model ??
      (await learner(
        matrixOf(data),
        defined({ ...settings, metrics: undefined, signal, onWarning, threads }),
      ));
    const decided = await decide(firstRounds(whole, chosen, trial), decisions, {
      run,
      trial,
      setup,
      refitted: refits,
    });
    const summary: FitSummary = {
      settings,
      trainedRows: (refits ? used : trainingRows(folds, 0, used)).length,
      scoredRows: scoredRows(folds).length,
      ...(await run.summary(trial, decided.scores, decisions.calibrate)),
      ...defined({ ...decided.summary }),
      ending: trial.ending === "rounds" || trial.ending === "time" ? trial.ending : "converged",
    };
    return { model: decided.model, summary };
  });
}

/** With the trial's held-out scores for its history. */
function firstRounds(model: AnyModel, rounds: number, trial: Trial): AnyModel {
  const { eta } = model.parameters;
  return new Model({
    ...model,
    trees: model.trees.filter(({ round }) => round <= rounds),
    parameters: {
      ...model.parameters,
      rounds,
      eta: Array.isArray(eta) ? eta.slice(0, rounds) : eta,
    },
    history: trial.metrics.map((metric) => ({
      data: "held-out",
      metric,
      scores: trial.curve(metric).slice(0, rounds),
    })),
  });
}
